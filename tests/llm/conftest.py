import pytest

from llm.client import ChatClient
from tests.simulators.chat import ChatSimulator


@pytest.fixture
async def chat():
    async with ChatSimulator() as simulator:
        yield simulator


@pytest.fixture
async def connect(chat):
    clients = []

    def connect(**settings):
        clients.append(ChatClient(**{"base_url": chat.url, "model": chat.model, "api_key": chat.api_key} | settings))
        return clients[-1]

    yield connect
    for client in clients:
        await client.aclose()


@pytest.fixture
def client(connect):
    return connect(timeout=30)
