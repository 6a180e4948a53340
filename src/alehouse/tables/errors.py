"""Why a table refuses something. A `code` never changes; a message is fit to show to a player."""

from alehouse.core.errors import InputError


class TableError(InputError):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class NotFound(TableError):
    """There is no such table, or no such link."""


class Anonymous(TableError):
    """The caller showed neither a token nor a device."""


class Forbidden(TableError):
    """It is not the caller's to do."""


class Conflict(TableError):
    """It can't be done as the table stands."""


class Unavailable(TableError):
    """The fault is the server's, and asking again is safe."""
