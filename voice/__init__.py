"""One live interview over a WebSocket."""
