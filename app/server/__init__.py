"""Worker processes, uvicorn's protocols, TLS and logging."""
