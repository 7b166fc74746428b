"""The WebSocket transport: frame encoding, the reader, the writer and their limits."""
