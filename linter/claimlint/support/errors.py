"""The one kind of failure that users see."""


class ClaimlintError(Exception):
    """claimlint could not do the job. The message names the cause, and is fit to show as it is."""


class DamagedLogError(ClaimlintError):
    """Raised by a reader, which does not know the name of its file."""
