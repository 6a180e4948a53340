"""The database's tables as this release has them. A change here needs a migration."""

import sqlalchemy as sa

metadata = sa.MetaData()

tables = sa.Table(
    "tables",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("rules", sa.Text, nullable=False),
    sa.Column("created", sa.Double, nullable=False),
)

# A table's history, to which rows are only added. Inserting version n + 1 is the compare-and-set:
# the primary key lets exactly one writer succeed, so that a move is a single statement.
changes = sa.Table(
    "changes",
    metadata,
    sa.Column("table_id", sa.ForeignKey(tables.c.id, ondelete="CASCADE"), primary_key=True),
    sa.Column("version", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("ply", sa.Integer, nullable=False),  # before the change
    sa.Column("seat", sa.Integer),  # of the person who chose the first move
    sa.Column("undone", sa.Integer, nullable=False),
    sa.Column("moves", sa.Text, nullable=False),  # one a line
    sa.Column("company", sa.Text),  # JSON, only where it changed
    # Who is awaited after the change, so that lists and restarts need no replay.
    sa.Column("actor", sa.Integer),
    sa.Column("bots_turn", sa.Boolean, nullable=False),
    sqlite_with_rowid=False,
)

holders = sa.Table(
    "holders",
    metadata,
    sa.Column("holder", sa.String(64), primary_key=True),
    sa.Column(
        "table_id", sa.ForeignKey(tables.c.id, ondelete="CASCADE"), primary_key=True, index=True
    ),
)
