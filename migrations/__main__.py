"""`python -m migrations "What changed"` drafts the revision that brings a database up to db/tables.py."""

import sys
from pathlib import Path

from alembic import command, config, script
from sqlalchemy import create_engine

if __name__ == "__main__":
    with create_engine("sqlite://").begin() as connection:
        settings = config.Config(attributes={"connection": connection})
        settings.set_main_option("script_location", str(Path(__file__).parent))
        command.upgrade(settings, "head")
        count = len(list(script.ScriptDirectory.from_config(settings).walk_revisions()))
        command.revision(settings, sys.argv[1], autogenerate=True, rev_id=f"{count + 1:04}")
