"""Pictures of a language model: one module for each scene."""
