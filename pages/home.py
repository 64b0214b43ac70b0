import streamlit as st

from mlviz.ui import shell

shell.begin()
st.markdown("Learning is approximating a function.")
