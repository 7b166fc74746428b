"""TLS options in the database URL, against a real server that refuses unencrypted connections."""

from types import SimpleNamespace

import pytest
import trustme
from sqlalchemy import text

from app.database import open_database
from app.settings import Settings, SettingsError
from tests.support.mariadb import MariaDB
from tests.support.server import SubprocessServer


@pytest.fixture(scope="module")
def tls_server(tmp_path_factory):
    """Its certificate names `localhost` and not 127.0.0.1. The user `certified` must present a client certificate."""
    if not MariaDB.is_available:
        pytest.skip("MariaDB is not installed (Debian: mariadb-server)")
    directory, authority = tmp_path_factory.mktemp("tls"), trustme.CA()
    authority.cert_pem.write_to_path(directory / "ca.pem")
    trustme.CA().cert_pem.write_to_path(directory / "other-ca.pem")
    for name in ("localhost", "client"):
        certificate = authority.issue_cert(name)
        certificate.cert_chain_pems[0].write_to_path(directory / f"{name}.pem")
        certificate.private_key_pem.write_to_path(directory / f"{name}.key")
    files = {"ca": "ca.pem", "cert": "localhost.pem", "key": "localhost.key"}
    with MariaDB(*(f"--ssl-{option}={directory / name}" for option, name in files.items())) as server:
        server.execute_sql("CREATE USER certified@localhost REQUIRE X509")
        server.execute_sql("GRANT ALL ON viva.* TO certified@localhost")
        server.execute_sql("SET GLOBAL require_secure_transport = ON")

        def build_url(query, host="localhost", user="root"):
            return f"mysql://{user}@{host}:{server.port}/viva?{query.format(directory)}"

        yield SimpleNamespace(build_url=build_url, directory=directory)


async def get_cipher(url):
    async with open_database(Settings(database_url=url)) as engine, engine.connect() as connection:
        return (await connection.execute(text("SHOW STATUS LIKE 'Ssl_cipher'"))).one()[1]


@pytest.mark.parametrize(
    ("query", "options"),
    [
        ("ssl_ca={0}/ca.pem", {}),
        ("ssl-mode=VERIFY_IDENTITY&ssl-ca={0}/ca.pem", {}),
        ("ssl_mode=verify_ca&ssl_ca={0}/ca.pem", {"host": "127.0.0.1"}),
        ("ssl-mode=REQUIRED", {"host": "127.0.0.1"}),
        ("ssl_ca={0}/ca.pem&ssl_cert={0}/client.pem&ssl_key={0}/client.key", {"user": "certified"}),
    ],
)
async def test_the_connection_is_encrypted(tls_server, query, options):
    assert await get_cipher(tls_server.build_url(query, **options))


async def test_ssl_true_uses_the_system_trust_store(tls_server, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(tls_server.directory / "ca.pem"))
    assert await get_cipher(tls_server.build_url("ssl=true"))


@pytest.mark.parametrize(
    ("query", "options", "message"),
    [
        ("ssl=true", {}, "certificate verify failed"),
        ("ssl_ca={0}/other-ca.pem", {}, "certificate verify failed"),
        ("ssl-mode=REQUIRED&ssl_ca={0}/other-ca.pem", {}, "certificate verify failed"),
        ("ssl_ca={0}/ca.pem", {"host": "127.0.0.1"}, "mismatch"),
        ("ssl_ca={0}/ca.pem", {"user": "certified"}, "Access denied"),
        ("", {}, "Access denied|insecure transport"),
        ("ssl=false", {}, "Access denied|insecure transport"),
        ("ssl_ca={0}/missing.pem", {}, "must be PEM files"),
        ("ssl-mode=PREFERRED", {}, "ssl_mode one of"),
        ("useSSL=true", {}, "does not accept"),
    ],
)
async def test_the_connection_is_refused_with_the_cause(tls_server, query, options, message):
    with pytest.raises(SettingsError, match=message):
        await get_cipher(tls_server.build_url(query, **options))


async def test_tls_never_falls_back_to_plain_text(mariadb):
    with pytest.raises(SettingsError, match="does not offer TLS"):
        await get_cipher(f"{mariadb.url}?ssl-mode=REQUIRED")


async def test_viva_serves_from_a_database_that_requires_tls(tls_server, tmp_path):
    async with SubprocessServer(tmp_path, tls_server.build_url("ssl_ca={0}/ca.pem")) as viva:
        access = await viva.create_session("backend-en")
        assert (await viva.request_json("GET", f"/sessions/{access['sessionId']}"))["status"] == "CREATED"
