"""The `type` values of the socket's messages, read from the JSON Schema of their models."""

from pydantic import TypeAdapter

from voice.messages import ServerMessage
from voice.transport.client_messages import ClientMessage

CLIENT_MESSAGE_TYPES = list(TypeAdapter(ClientMessage).json_schema()["discriminator"]["mapping"])
SERVER_MESSAGE_TYPES = list(TypeAdapter(ServerMessage).json_schema()["discriminator"]["mapping"])
