"""The database's tables as this release has them. A change here needs a migration."""

import sqlalchemy as sa

REVISION = "2"
"""That of the last migration."""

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

# Nothing below is deleted with a table, unless it says so.

results = sa.Table(
    "results",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("result", sa.Text, nullable=False),  # JSON
)

result_holders = sa.Table(
    "result_holders",
    metadata,
    sa.Column("holder", sa.String(64), primary_key=True),
    sa.Column("result_id", sa.ForeignKey(results.c.id), primary_key=True),
)

summaries = sa.Table(
    "summaries",
    metadata,
    sa.Column("result_id", sa.ForeignKey(results.c.id), primary_key=True),
    sa.Column("edition", sa.Integer, nullable=False),  # of the coach that last tried
    sa.Column("summary", sa.Text),  # JSON, unless every try has failed
    sa.Column("record", sa.Text),  # JSON with no names, as far as the last blunder
)

# Summaries that have yet to be made. Raising `tries` is the compare-and-set that claims one.
summary_jobs = sa.Table(
    "summary_jobs",
    metadata,
    sa.Column("result_id", sa.ForeignKey(results.c.id), primary_key=True),
    sa.Column("asked", sa.Boolean, nullable=False),  # whether a player has looked for it
    sa.Column("due", sa.Double, nullable=False),
    sa.Column("tries", sa.Integer, nullable=False),
)

# A player's tries at puzzles. `number` keeps two taps at once from opening two tables.
attempts = sa.Table(
    "attempts",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),  # its table's
    sa.Column("holder", sa.String(64), nullable=False),
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("puzzle", sa.String(64), nullable=False),
    sa.Column("number", sa.Integer, nullable=False),
    sa.Column("series", sa.Text, nullable=False),  # JSON
    sa.Column("outcome", sa.String(16), nullable=False),
    sa.Column("at", sa.Double, nullable=False),  # when the outcome last changed
    sa.Index("ix_attempts_once", "holder", "game", "puzzle", "number", unique=True),
)

# A browser that has no row here is a player too, whose id is the hash of its secret.
players = sa.Table(
    "players",
    metadata,
    sa.Column("id", sa.String(64), primary_key=True),
    sa.Column("name", sa.Text),
    sa.Column("recovery", sa.String(64), unique=True),  # hashed, as is the code
    sa.Column("code", sa.String(64), unique=True),
    sa.Column("code_expires", sa.Double),
)

# Every player has a row whose holder is their own id. One that is revoked stays, for its seats.
devices = sa.Table(
    "devices",
    metadata,
    sa.Column("holder", sa.String(64), primary_key=True),
    sa.Column("player", sa.ForeignKey(players.c.id), nullable=False, index=True),
    sa.Column("label", sa.Text, nullable=False),
    sa.Column("added", sa.Double, nullable=False),
    sa.Column("revoked", sa.Boolean, nullable=False),
)

# A player's set-ups and maps.
kept = sa.Table(
    "kept",
    metadata,
    sa.Column("holder", sa.String(64), primary_key=True),
    sa.Column("game", sa.Text, primary_key=True),
    sa.Column("kind", sa.String(16), primary_key=True),
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("content", sa.Text, nullable=False),  # JSON
)

subscriptions = sa.Table(
    "subscriptions",
    metadata,
    sa.Column("device", sa.ForeignKey(devices.c.holder), primary_key=True),
    sa.Column("subscription", sa.Text, nullable=False),  # JSON
)

# Alerts that have yet to be sent. A table's next turn replaces them.
alerts = sa.Table(
    "alerts",
    metadata,
    sa.Column("table_id", sa.ForeignKey(tables.c.id, ondelete="CASCADE"), primary_key=True),
    sa.Column(
        "device", sa.ForeignKey(subscriptions.c.device, ondelete="CASCADE"), primary_key=True
    ),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("due", sa.Double, nullable=False),
    sa.Column("tries", sa.Integer, nullable=False),
)

# What the servers of one database share, such as the key that signs alerts.
shared_values = sa.Table(
    "shared_values",
    metadata,
    sa.Column("name", sa.String(32), primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
)

# Raising a club's version is the compare-and-set for all of its rows.
clubs = sa.Table(
    "clubs",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("club", sa.Text, nullable=False),  # JSON
)

club_holders = sa.Table(
    "club_holders",
    metadata,
    sa.Column("holder", sa.String(64), primary_key=True),
    sa.Column("club_id", sa.ForeignKey(clubs.c.id), primary_key=True),
)

# A game that is over has the result with its id.
club_games = sa.Table(
    "club_games",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("club_id", sa.ForeignKey(clubs.c.id), nullable=False),
    sa.Column("season", sa.Integer, nullable=False),
    sa.Column("evening", sa.Integer, nullable=False),
    sa.Column("fixture", sa.Text, nullable=False),  # JSON
    sa.Index("ix_club_games_when", "club_id", "season", "evening"),
)
