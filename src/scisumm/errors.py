"""The one error that users are meant to see."""


class InputError(ValueError):
    """Bad input. The message names the file or parameter and the cause; commands print it alone."""
