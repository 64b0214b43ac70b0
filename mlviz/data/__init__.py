"""Bundled assets and the files that people bring."""
