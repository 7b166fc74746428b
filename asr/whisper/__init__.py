"""Local recognition with Whisper."""
