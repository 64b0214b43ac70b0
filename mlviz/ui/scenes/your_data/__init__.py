"""The scenes of the lesson on a student's own table."""
