"""Add reviews, absences and scoring versions"""

from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import mysql

revision = "0002"
down_revision = "0001"

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_TIMESTAMP = sa.DateTime().with_variant(mysql.DATETIME(fsp=6), "mysql", "mariadb")
_NAME = sa.String(191)


def upgrade() -> None:
    """Every step is idempotent: MySQL cannot roll back DDL, so an interrupted upgrade runs again from the start."""
    _extend_tables()
    _create_tables()
    _create_index("ix_session_student_external", "session", "student_external_id", "student_id", unique=True)
    _create_index("ix_mock_interview_mark_provisional_since", "mark", "provisional_since")
    _create_index("ix_mock_interview_uptime_ended_at", "uptime", "ended_at")
    _create_index("ix_review_item_priority", "review_item", "priority", "session_id", "position", "point")
    for table_name in ("absence", "dispute", "confirmation"):
        _create_index(f"ix_{table_name}_session", table_name, "session_id", "id")
    _backfill_rows()


def _extend_tables() -> None:
    _add_columns(
        "session",
        sa.Column("student_external_id", _NAME),
        sa.Column("bank_title", sa.Text()),
        sa.Column("style", sa.String(16), nullable=False, server_default="exam"),
        sa.Column("disconnected_at", _TIMESTAMP),
        sa.Column("fault_seconds", sa.Double(), nullable=False, server_default="0"),
        sa.Column("scoring_version", sa.Integer(), nullable=False, server_default="1"),
        sa.Column("has_edited_rubric", sa.Boolean(), nullable=False, server_default="0"),
        sa.Column("needs_review", sa.Boolean(), nullable=False, server_default="0"),
    )
    _add_columns(
        "message",
        sa.Column("hinted_points", sa.JSON()),
        sa.Column("marking_failures", sa.Integer(), nullable=False, server_default="0"),
    )
    _add_columns("mark", sa.Column("provisional_since", _TIMESTAMP), sa.Column("remark_cause", sa.String(24)))
    _add_columns("correction", sa.Column("previous_kind", sa.String(16), nullable=False, server_default="ANSWER"))
    _add_columns("override", sa.Column("undone_by", _NAME), sa.Column("undone_at", _TIMESTAMP))
    _add_columns("outline", sa.Column("bank_title", sa.Text()), sa.Column("language", sa.String(8)))
    _add_columns("invitation", sa.Column("released", sa.Boolean(), nullable=False, server_default="0"))


def _create_tables() -> None:
    _create_table(
        "absence",
        sa.Column("reason", sa.String(16), nullable=False),
        sa.Column("question_index", sa.Integer(), nullable=False),
        sa.Column("started_at", _TIMESTAMP, nullable=False),
        sa.Column("seconds", sa.Double(), nullable=False),
    )
    op.create_table(
        "mock_interview_uptime",
        sa.Column("id", _ID, primary_key=True),
        sa.Column("started_at", _TIMESTAMP, nullable=False),
        sa.Column("ended_at", _TIMESTAMP, nullable=False),
        if_not_exists=True,
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
        sqlite_autoincrement=True,
    )
    _create_table(
        "dispute",
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("point", sa.Integer()),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("created_at", _TIMESTAMP, nullable=False),
        sa.Column("resolved_by", _NAME),
        sa.Column("resolved_at", _TIMESTAMP),
    )
    _create_table(
        "confirmation",
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("point", sa.Integer()),
        sa.Column("verdict", sa.String(16)),
        sa.Column("author", _NAME, nullable=False),
        sa.Column("created_at", _TIMESTAMP, nullable=False),
    )
    _create_table(
        "review_item",
        sa.Column("position", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("point", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("priority", sa.Integer(), nullable=False),
        has_id=False,
    )


def _backfill_rows() -> None:
    options = sa.column("options", sa.JSON)
    op.execute(
        sa.table("mock_interview_session", options, sa.column("style"))
        .update()
        .values(style=sa.func.coalesce(options["style"].as_string(), "exam"))
    )
    op.execute(
        "UPDATE mock_interview_session SET bank_title = "
        "(SELECT title FROM mock_interview_bank b WHERE b.id = mock_interview_session.bank_id)"
    )
    for target, source in (("bank_title", "title"), ("language", "language")):
        op.execute(
            f"UPDATE mock_interview_outline SET {target} = (SELECT b.{source} FROM mock_interview_bank b "
            "JOIN mock_interview_invitation i ON i.bank_id = b.id "
            "WHERE i.outline_id = mock_interview_outline.id LIMIT 1)"
        )
    # Finished sessions keep scoring version 1, and so their totals.
    op.execute("UPDATE mock_interview_session SET scoring_version = 2 WHERE status <> 'FINISHED'")
    # UNHEARD included recognizer failures, so in version 2 these turns must be flagged for review.
    op.execute(
        "UPDATE mock_interview_message SET kind = 'NO_TRANSCRIPT' WHERE kind = 'UNHEARD' "
        "AND session_id IN (SELECT id FROM mock_interview_session WHERE scoring_version = 2)"
    )
    # The marking worker rewrites the cached question scores, which omitted the zeros of unasked questions.
    op.execute("UPDATE mock_interview_session SET settled = 0 WHERE style = 'exam' AND ending <> 'COMPLETED'")


def _add_columns(table_name: str, *columns: sa.Column[Any]) -> None:
    existing = {column["name"] for column in sa.inspect(op.get_bind()).get_columns(f"mock_interview_{table_name}")}
    for column in columns:
        if column.name not in existing:
            op.add_column(f"mock_interview_{table_name}", column)


def _create_table(table_name: str, *columns: sa.Column[Any], has_id: bool = True) -> None:
    reference = sa.ForeignKey("mock_interview_session.id", ondelete="CASCADE")
    op.create_table(
        f"mock_interview_{table_name}",
        *([sa.Column("id", _ID, primary_key=True)] if has_id else []),
        sa.Column("session_id", _ID, reference, nullable=False, primary_key=not has_id),
        *columns,
        if_not_exists=True,
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
        sqlite_autoincrement=has_id,
    )


def _create_index(name: str, table_name: str, *column_names: str, unique: bool = False) -> None:
    # MySQL, unlike MariaDB, has no CREATE INDEX IF NOT EXISTS.
    if not sa.inspect(op.get_bind()).has_index(f"mock_interview_{table_name}", name):
        op.create_index(name, f"mock_interview_{table_name}", list(column_names), unique=unique)
