import streamlit as st

from mlviz.course import glossary
from mlviz.ui import shell, state

shell.begin()
terms = dict(sorted(glossary.entries("terms").items(), key=lambda entry: entry[0].lower()))
wanted = state.visitor().read("term")

with st.container(width=900):
    for term, meaning in terms.items():
        if glossary.slug(term) == wanted:
            st.info(f"**{term}**: {meaning}")
    st.header("Notation")
    symbols = (f"| ${symbol}$ | {text} |" for symbol, text in glossary.entries("notation").items())
    st.markdown("\n".join(["| Symbol | Meaning |", "| --- | --- |", *symbols]))
    st.header("Terms")
    rows = (f"| **{term}** | {meaning} |" for term, meaning in terms.items())
    st.markdown("\n".join(["| Term | Meaning |", "| --- | --- |", *rows]))
