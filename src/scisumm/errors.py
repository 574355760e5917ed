"""The one error that users are meant to see."""


class InputError(ValueError):
    """Bad input. The message names the file or parameter and the cause; commands print it alone."""

    def _render_traceback_(self) -> list[str]:
        """Jupyter shows this in place of a traceback, which would only bury the message."""
        return [f"{type(self).__name__}: {self}"]
