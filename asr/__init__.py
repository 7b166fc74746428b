"""Automatic speech recognition (ASR)."""
