"""Results, players with their devices, alerts and set-ups, and clubs.

Places need a replay, so the results of stored games are filled in by a server's upkeep.
"""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"

_ID, _HASH = sa.String(32), sa.String(64)


def upgrade() -> None:
    _results()
    _summaries()
    _attempts()
    _players()
    _kept()
    _alerts()
    _clubs()


def _results() -> None:
    op.create_table(
        "results",
        sa.Column("id", _ID, primary_key=True),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("result", sa.Text, nullable=False),
    )
    op.create_table(
        "result_holders",
        sa.Column("holder", _HASH, primary_key=True),
        sa.Column("result_id", _ID, sa.ForeignKey("results.id"), primary_key=True),
    )


def _summaries() -> None:
    op.create_table(
        "summaries",
        sa.Column("result_id", _ID, sa.ForeignKey("results.id"), primary_key=True),
        sa.Column("edition", sa.Integer, nullable=False),
        sa.Column("summary", sa.Text),
        sa.Column("record", sa.Text),
    )
    op.create_table(
        "summary_jobs",
        sa.Column("result_id", _ID, sa.ForeignKey("results.id"), primary_key=True),
        sa.Column("asked", sa.Boolean, nullable=False),
        sa.Column("due", sa.Double, nullable=False),
        sa.Column("tries", sa.Integer, nullable=False),
    )


def _attempts() -> None:
    op.create_table(
        "attempts",
        sa.Column("id", _ID, primary_key=True),
        sa.Column("holder", _HASH, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("puzzle", sa.String(64), nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("series", sa.Text, nullable=False),
        sa.Column("outcome", sa.String(16), nullable=False),
        sa.Column("at", sa.Double, nullable=False),
    )
    once = ["holder", "game", "puzzle", "number"]
    op.create_index("ix_attempts_once", "attempts", once, unique=True)


def _players() -> None:
    op.create_table(
        "players",
        sa.Column("id", _HASH, primary_key=True),
        sa.Column("name", sa.Text),
        sa.Column("recovery", _HASH, unique=True),
        sa.Column("code", _HASH, unique=True),
        sa.Column("code_expires", sa.Double),
    )
    op.create_table(
        "devices",
        sa.Column("holder", _HASH, primary_key=True),
        sa.Column("player", _HASH, sa.ForeignKey("players.id"), nullable=False, index=True),
        sa.Column("label", sa.Text, nullable=False),
        sa.Column("added", sa.Double, nullable=False),
        sa.Column("revoked", sa.Boolean, nullable=False),
    )
    op.create_table(
        "shared_values",
        sa.Column("name", _ID, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )


def _kept() -> None:
    op.create_table(
        "kept",
        sa.Column("holder", _HASH, primary_key=True),
        sa.Column("game", sa.Text, primary_key=True),
        sa.Column("kind", sa.String(16), primary_key=True),
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("content", sa.Text, nullable=False),
    )


def _alerts() -> None:
    op.create_table(
        "subscriptions",
        sa.Column("device", _HASH, sa.ForeignKey("devices.holder"), primary_key=True),
        sa.Column("subscription", sa.Text, nullable=False),
    )
    table = sa.ForeignKey("tables.id", ondelete="CASCADE")
    device = sa.ForeignKey("subscriptions.device", ondelete="CASCADE")
    op.create_table(
        "alerts",
        sa.Column("table_id", _ID, table, primary_key=True),
        sa.Column("device", _HASH, device, primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("due", sa.Double, nullable=False),
        sa.Column("tries", sa.Integer, nullable=False),
    )


def _clubs() -> None:
    op.create_table(
        "clubs",
        sa.Column("id", _ID, primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("club", sa.Text, nullable=False),
    )
    op.create_table(
        "club_holders",
        sa.Column("holder", _HASH, primary_key=True),
        sa.Column("club_id", _ID, sa.ForeignKey("clubs.id"), primary_key=True),
    )
    op.create_table(
        "club_games",
        sa.Column("id", _ID, primary_key=True),
        sa.Column("club_id", _ID, sa.ForeignKey("clubs.id"), nullable=False),
        sa.Column("season", sa.Integer, nullable=False),
        sa.Column("evening", sa.Integer, nullable=False),
        sa.Column("fixture", sa.Text, nullable=False),
    )
    op.create_index("ix_club_games_when", "club_games", ["club_id", "season", "evening"])
