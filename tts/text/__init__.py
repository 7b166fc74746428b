"""Chunking, text normalization and grapheme-to-phoneme conversion."""
