"""Problems that a person can act on. The page shell shows their messages as plain text."""

__all__ = ["AssetError", "InputError"]


class InputError(ValueError):
    """The data or the settings cannot give a result; the message says what to change."""


class AssetError(InputError):
    """A bundled file is missing or damaged; the message names its rebuild command."""
