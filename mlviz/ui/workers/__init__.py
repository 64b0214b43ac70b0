"""The processes that work beside the server. Nothing here imports Streamlit."""
