import streamlit as st

from mlviz.ui import glossary, shell

shell.begin()

with st.container(width=820):
    st.header("Notation")
    rows = [
        f"| ${symbol}$ | {meaning} |" for symbol, meaning in glossary.entries("notation").items()
    ]
    st.markdown("\n".join(["| Symbol | Meaning |", "| --- | --- |", *rows]))
    st.header("Terms")
    terms = sorted(glossary.entries("terms").items(), key=lambda entry: entry[0].lower())
    st.markdown("\n\n".join(f"##### {term}\n{meaning}" for term, meaning in terms))
