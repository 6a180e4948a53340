"""Live tables: seats, turns and bots, kept in a database. `Tables` is the way in."""

from alehouse.tables.caller import NOBODY, Caller
from alehouse.tables.company import HUMAN, Company, Seat, Status
from alehouse.tables.errors import (
    Anonymous,
    Conflict,
    Forbidden,
    NotFound,
    TableError,
    Unavailable,
)
from alehouse.tables.service import Tables
from alehouse.tables.store import Listing, Store
from alehouse.tables.table import Played, Table

__all__ = [
    "HUMAN",
    "NOBODY",
    "Anonymous",
    "Caller",
    "Company",
    "Conflict",
    "Forbidden",
    "Listing",
    "NotFound",
    "Played",
    "Seat",
    "Status",
    "Store",
    "Table",
    "TableError",
    "Tables",
    "Unavailable",
]
