"""The errors that users are meant to see."""


class GateError(Exception):
    """The gate cannot judge. The message is one line: the cause, then the fix."""


class ReportError(GateError):
    """A report is empty, cut off, too large or in no known format."""
