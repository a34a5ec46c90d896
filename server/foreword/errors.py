"""The error that a user is meant to see."""


class ForewordError(Exception):
    """A fault in the input or the set-up. Its message is one line that names the cause."""
