"""The Streamlit side of the app. Not part of the public library."""
