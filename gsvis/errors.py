"""What gsvis raises and warns about."""


class InputError(ValueError):
    """The input cannot be used. The message is plain text, written for the user."""


class UnreachedWarning(UserWarning):
    """Some rows have no path to any label, and so have no class."""
