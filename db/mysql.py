"""The MySQL and MariaDB engine: aiomysql with the timeouts that it lacks, and TLS options in the URL."""

import asyncio
import inspect
import ssl
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Any

import aiomysql
from pymysql.constants import CLIENT, CR
from sqlalchemy import URL, event, exc
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from db.schema import DatabaseConfigurationError

CONNECT_TIMEOUT_SECONDS = 5
PING_TIMEOUT_SECONDS = 2
STATEMENT_TIMEOUT_SECONDS = 20
POOL_SIZE = 16

_TLS_OPTIONS = ("ssl", "ssl_mode", "ssl_ca", "ssl_cert", "ssl_key")
_SSL_MODE_BY_FLAG = {"true": "VERIFY_IDENTITY", "1": "VERIFY_IDENTITY", "false": "DISABLED", "0": "DISABLED"}
_SSL_MODES = ("DISABLED", "REQUIRED", "VERIFY_CA", "VERIFY_IDENTITY")


class MySqlConnection(aiomysql.Connection):  # type: ignore[misc]
    """Times out statements and commits, and never falls back from TLS to plain text."""

    has_statement_timeout = True

    @property
    def server_capabilities(self) -> int:
        return self._server_capabilities

    @server_capabilities.setter
    def server_capabilities(self, flags: int) -> None:
        # aiomysql sets this from the server's greeting, and would then send credentials unencrypted.
        if self.client_flag & CLIENT.SSL and not flags & CLIENT.SSL:
            raise aiomysql.OperationalError(CR.CR_SSL_CONNECTION_ERROR, f"{self.host} does not offer TLS")
        self._server_capabilities = flags

    @asynccontextmanager
    async def enforce_timeout(self, seconds: float | None) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(seconds):
                yield
        except TimeoutError:
            self.close()
            raise aiomysql.OperationalError(CR.CR_SERVER_LOST, f"No answer from {self.host} in {seconds} s") from None

    async def query(self, sql: str, unbuffered: bool = False) -> Any:
        async with self.enforce_timeout(self._get_statement_timeout()):
            return await super().query(sql, unbuffered)

    async def commit(self) -> None:
        async with self.enforce_timeout(self._get_statement_timeout()):
            await super().commit()

    async def rollback(self) -> None:
        async with self.enforce_timeout(self._get_statement_timeout()):
            await super().rollback()

    def _get_statement_timeout(self) -> float | None:
        return STATEMENT_TIMEOUT_SECONDS if self.has_statement_timeout else None


def create_mysql_engine(url: URL, **engine_options: Any) -> AsyncEngine:
    options = {name.replace("-", "_"): str(value) for name, value in url.query.items()}
    driver_options = {name: value for name, value in options.items() if name not in _TLS_OPTIONS}
    if driver_options.keys() - inspect.signature(aiomysql.connect).parameters.keys():
        raise DatabaseConfigurationError(
            f"VIVA_DATABASE_URL has an option that aiomysql does not accept. For TLS use {', '.join(_TLS_OPTIONS)}."
        )
    engine = create_async_engine(
        url.set(drivername="mysql+aiomysql", query=driver_options | {"charset": "utf8mb4"}),
        isolation_level="READ COMMITTED",  # no gap locks, so interviews cannot deadlock each other
        pool_size=POOL_SIZE,
        pool_timeout=2 * CONNECT_TIMEOUT_SECONDS,
        pool_use_lifo=True,
        connect_args={"async_creator_fn": _open_connection, "ssl": _create_ssl_context(options)},
        **engine_options,
    )

    @event.listens_for(engine.sync_engine, "checkout")
    def check_connection(connection: Any, _record: object, _proxy: object) -> None:
        # Unlike pool_pre_ping, this times out on a connection that a firewall dropped silently.
        connection.run_async(_ping_connection)

    return engine


async def _open_connection(**arguments: Any) -> MySqlConnection:
    connection = MySqlConnection(**arguments)
    # The driver's connect_timeout excludes the handshake, where a suspended server would block forever.
    async with connection.enforce_timeout(CONNECT_TIMEOUT_SECONDS):
        try:
            await connection.ping(reconnect=True)  # the only public method that opens a subclass's connection
        except aiomysql.OperationalError as error:
            if isinstance(error.__cause__, ssl.SSLError):
                message = f"TLS to {connection.host} failed: {error.__cause__}"
                raise aiomysql.OperationalError(CR.CR_SSL_CONNECTION_ERROR, message) from None
            raise
    return connection


async def _ping_connection(connection: MySqlConnection) -> None:
    try:
        async with connection.enforce_timeout(PING_TIMEOUT_SECONDS):
            await connection.ping(reconnect=False)
    except (aiomysql.Error, OSError) as error:
        connection.close()
        raise exc.InvalidatePoolError from error


def _create_ssl_context(options: Mapping[str, str]) -> ssl.SSLContext | None:
    """`ssl_mode` follows the mysql client's --ssl-mode. Any other TLS option implies VERIFY_IDENTITY."""
    if options.keys().isdisjoint(_TLS_OPTIONS):
        return None
    mode = options.get("ssl_mode", "").upper() or _SSL_MODE_BY_FLAG.get(options.get("ssl", "true").lower())
    if mode not in _SSL_MODES:
        raise DatabaseConfigurationError(
            f"In VIVA_DATABASE_URL, ssl must be true or false, and ssl_mode one of {', '.join(_SSL_MODES)}."
        )
    if mode == "DISABLED":
        return None
    try:
        context = ssl.create_default_context(cafile=options.get("ssl_ca"))
        if "ssl_cert" in options:
            context.load_cert_chain(options["ssl_cert"], options.get("ssl_key"), password="")
    except OSError as error:
        raise DatabaseConfigurationError(
            f"In VIVA_DATABASE_URL, ssl_ca, ssl_cert and ssl_key must be PEM files with no passphrase: {error}."
        ) from None
    # The certificates that MySQL generates for itself lack extensions that strict verification requires.
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    context.check_hostname = mode == "VERIFY_IDENTITY"
    if mode == "REQUIRED" and "ssl_ca" not in options:
        context.verify_mode = ssl.CERT_NONE
    return context
