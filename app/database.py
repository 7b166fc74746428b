"""Opens the configured database, for the server and the CLI commands."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sqlalchemy import exc
from sqlalchemy.ext.asyncio import AsyncEngine

from app.settings import Settings, SettingsError
from db.engine import UNAVAILABLE_ERRORS, create_database_engine, run_migrations
from db.schema import DatabaseConfigurationError, SchemaError


@asynccontextmanager
async def open_database(settings: Settings) -> AsyncIterator[AsyncEngine]:
    """Yield an engine with the schema upgraded. Raise SettingsError if that fails."""
    try:
        engine = create_database_engine(settings.database_url)
    except DatabaseConfigurationError as error:
        raise SettingsError(str(error)) from None
    except exc.ArgumentError, ValueError:
        raise SettingsError("VIVA_DATABASE_URL has an option with an invalid value.") from None
    except OSError as error:
        raise SettingsError(f"{error}. Check VIVA_DATA_DIR and VIVA_DATABASE_URL.") from None
    try:
        try:
            await run_migrations(engine)
        except (*UNAVAILABLE_ERRORS, exc.DBAPIError, OSError) as error:
            cause = getattr(error, "orig", error)
            raise SettingsError(f"The database cannot be used: {cause}. Check VIVA_DATABASE_URL.") from None
        except SchemaError as error:
            raise SettingsError(str(error)) from None
        yield engine
    finally:
        await engine.dispose()
