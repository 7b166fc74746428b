"""Derivation of the key points, follow-ups and terms that a bank omits."""
