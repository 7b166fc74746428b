"""A TLS-terminating proxy on loopback, so that the provider clients can reach a simulator over https:// and wss://."""

import asyncio
import ssl
from contextlib import asynccontextmanager, suppress


@asynccontextmanager
async def run_tls_proxy(authority, target_port, hostname="127.0.0.1"):
    """Yield the proxy's port. `authority`, a trustme.CA, issues its certificate for `hostname`."""
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert(hostname).configure_cert(context)

    async def forward_connection(client_reader, client_writer):
        target_reader, target_writer = await asyncio.open_connection("127.0.0.1", target_port)
        await asyncio.gather(_copy_stream(client_reader, target_writer), _copy_stream(target_reader, client_writer))

    server = await asyncio.start_server(forward_connection, "127.0.0.1", 0, ssl=context)
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        server.close()
        server.abort_clients()


async def _copy_stream(reader, writer):
    with suppress(OSError):
        while data := await reader.read(1 << 16):
            writer.write(data)
            await writer.drain()
    writer.close()
