"""Errors that are the input's fault, not the program's."""


class UserError(Exception):
    """Something typed, saved or received is wrong. It is shown as one line, with no traceback."""
