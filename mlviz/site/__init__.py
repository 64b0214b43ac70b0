"""The static host: writes the course, or one lecture, as plain files that need no server."""
