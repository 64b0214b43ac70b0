"""What a lesson is, and `render`, which says what it shows. Nothing here needs Streamlit."""
