import streamlit as st

from mlviz import _python

if complaint := _python.complaint():
    st.error(complaint)
else:
    from mlviz.ui import shell
    from mlviz.ui.workers import process

    process.use_one_core()
    shell.run()
