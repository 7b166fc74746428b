"""Runs the Alembic revisions, refusing tables that Viva did not create."""

from importlib.resources import files

from sqlalchemy import Connection, MetaData, inspect, literal, select, table, text

from db.tables import metadata

VERSION_TABLE = "mock_interview_version"
"""Not Alembic's usual name, since the database may be shared with a site that uses Alembic too."""


class SchemaError(Exception):
    """The database cannot be used in its current state. The message names the remedy."""


class DatabaseConfigurationError(SchemaError):
    """The database URL is invalid. The message never quotes it, since it holds a password."""


def upgrade_schema(connection: Connection) -> None:
    from alembic import command, config
    from alembic.script import ScriptDirectory

    alembic_config = config.Config(attributes={"connection": connection})
    alembic_config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
    existing_tables = {name.lower() for name in inspect(connection).get_table_names()}
    viva_tables = sorted(existing_tables & metadata.tables.keys())
    if VERSION_TABLE not in existing_tables:
        _reject_foreign_tables(viva_tables)
    elif (version := connection.scalar(text(f"SELECT version_num FROM {VERSION_TABLE}"))) is None:
        _drop_incomplete_schema(connection, viva_tables)
    elif version not in {script.revision for script in ScriptDirectory.from_config(alembic_config).walk_revisions()}:
        raise SchemaError(f"The database was set up by a newer Viva (schema {version}). Upgrade this one.")
    command.upgrade(alembic_config, "head")


def _reject_foreign_tables(names: list[str]) -> None:
    if names:
        raise SchemaError(
            f"The database already has tables that Viva did not create: {', '.join(names)}. They were left as they "
            "are. Point VIVA_DATABASE_URL at another database, or rename them."
        )


def _drop_incomplete_schema(connection: Connection, names: list[str]) -> None:
    """MySQL cannot roll back CREATE TABLE, so a killed first migration leaves empty tables behind."""
    _reject_foreign_tables(
        [name for name in names if connection.scalar(select(literal(1)).select_from(table(name)).limit(1))]
    )
    reflected = MetaData()
    reflected.reflect(connection, only=names)
    reflected.drop_all(connection)
