"""PCM conversion, buffering and voice activity detection."""
