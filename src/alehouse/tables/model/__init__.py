"""A table, its company and all that may happen at it. It needs no server and no database."""

from alehouse.tables.model.caller import NOBODY, Caller
from alehouse.tables.model.company import Company, Seat
from alehouse.tables.model.modes import Mode, Terms, mode_of
from alehouse.tables.model.table import Table

__all__ = ["NOBODY", "Caller", "Company", "Mode", "Seat", "Table", "Terms", "mode_of"]
