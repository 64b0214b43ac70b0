"""The Streamlit side of the app. Not part of the public library."""

import os

# Before pandas is imported. Arrow's own allocator holds megabytes for the smallest table.
os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
