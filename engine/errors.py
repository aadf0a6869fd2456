class DataError(ValueError):
    """Input that cannot be used. The message names the cause in a student's words."""


class DataWarning(UserWarning):
    """A guess that was made in reading a file, or something in it that its owner should check."""
