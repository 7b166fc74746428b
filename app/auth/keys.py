"""The API key, the key that signs tokens, and the owner's one-time sign-in codes."""

import asyncio
import hashlib
import secrets
import tempfile
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path

from sqlalchemy.ext.asyncio import AsyncEngine

from db import key_value

API_KEY_FILE = "api-key"
SIGN_IN_LIFETIME = timedelta(hours=24)


@dataclass(frozen=True, slots=True)
class Keys:
    api: str = field(repr=False)
    signing: str = field(repr=False)


async def load_keys(engine: AsyncEngine, data_dir: Path, api_key: str) -> Keys:
    """Generate any missing key. The value in the database takes precedence, so that all servers agree."""
    signing = await key_value.get_or_set_value(engine, "signing-key", secrets.token_urlsafe(32))
    if not api_key:
        # Defaulting to the key in the file keeps it valid after a move to another database.
        path = data_dir / API_KEY_FILE
        file_key = await asyncio.to_thread(lambda: path.read_text().strip() if path.exists() else "")
        api_key = await key_value.get_or_set_value(engine, "api-key", file_key or f"viva-{secrets.token_urlsafe(32)}")
        if api_key != file_key:
            await asyncio.to_thread(_write_private_file, path, api_key)
    return Keys(api_key, signing)


async def create_sign_in_code(engine: AsyncEngine) -> str:
    """Return the CODE of the link /#signin=CODE."""
    code = secrets.token_urlsafe(24)
    await key_value.create_one_time_key(engine, _get_storage_key(code), SIGN_IN_LIFETIME)
    return code


async def redeem_sign_in_code(engine: AsyncEngine, code: str) -> bool:
    return await key_value.consume_one_time_key(engine, _get_storage_key(code))


def _get_storage_key(code: str) -> str:
    return f"sign-in:{hashlib.sha256(code.encode()).hexdigest()}"


def _write_private_file(path: Path, text: str) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as temporary_file:  # created with mode 0600
        temporary_file.write(f"{text}\n")
    Path(temporary_file.name).replace(path)
