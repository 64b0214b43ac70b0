import streamlit as st

from mlviz.ui import lecture_page, shell, state

shell.begin()
if state.visitor().lecture:
    lecture_page.present()
elif lecture_page.is_ready():
    with st.container(width=900):
        lecture_page.offer()
