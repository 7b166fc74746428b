import asyncio
from datetime import timedelta

from app.auth import keys
from app.auth.keys import create_sign_in_code, load_keys, redeem_sign_in_code


async def test_servers_with_separate_directories_share_keys(engine, tmp_path):
    directories = [tmp_path / name for name in "abcd"]
    [shared_keys] = set(await asyncio.gather(*(load_keys(engine, directory, "") for directory in directories)))
    assert {(directory / "api-key").read_text().strip() for directory in directories} == {shared_keys.api}
    assert shared_keys.api not in repr(shared_keys)


async def test_key_file_survives_a_move_to_a_new_database(engine, tmp_path):
    (tmp_path / "api-key").write_text("the-key-from-before\n")
    assert (await load_keys(engine, tmp_path, "")).api == "the-key-from-before"


async def test_configured_key_takes_precedence_and_is_not_written(engine, tmp_path):
    generated = await load_keys(engine, tmp_path / "before", "")
    configured = await load_keys(engine, tmp_path / "after", "configured")
    assert (configured.api, configured.signing) == ("configured", generated.signing)
    assert not (tmp_path / "after").exists()


async def test_sign_in_code_is_single_use_and_expires(engine, monkeypatch):
    code = await create_sign_in_code(engine)
    assert sum(await asyncio.gather(*(redeem_sign_in_code(engine, code) for _ in range(8)))) == 1
    monkeypatch.setattr(keys, "SIGN_IN_LIFETIME", timedelta(seconds=-1))
    assert not await redeem_sign_in_code(engine, await create_sign_in_code(engine))
