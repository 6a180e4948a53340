"""Tables, their changes, and who holds a seat at them."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None

_TELL = """
CREATE FUNCTION tell_of_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_notify('alehouse', NEW.table_id || ' ' || NEW.version);
    RETURN NULL;
END $$;
CREATE TRIGGER tell AFTER INSERT ON changes FOR EACH ROW EXECUTE FUNCTION tell_of_change()
"""


def _table_id() -> sa.Column[str]:
    parent = sa.ForeignKey("tables.id", ondelete="CASCADE")
    return sa.Column("table_id", sa.String(32), parent, primary_key=True)


def upgrade() -> None:
    op.create_table(
        "tables",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("rules", sa.Text, nullable=False),
        sa.Column("created", sa.Double, nullable=False),
    )
    op.create_table(
        "changes",
        _table_id(),
        sa.Column("version", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("ply", sa.Integer, nullable=False),
        sa.Column("seat", sa.Integer),
        sa.Column("undone", sa.Integer, nullable=False),
        sa.Column("moves", sa.Text, nullable=False),
        sa.Column("company", sa.Text),
        sa.Column("actor", sa.Integer),
        sa.Column("bots_turn", sa.Boolean, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table("holders", sa.Column("holder", sa.String(64), primary_key=True), _table_id())
    op.create_index("ix_holders_table_id", "holders", ["table_id"])
    if op.get_bind().dialect.name == "postgresql":
        op.execute(_TELL)
