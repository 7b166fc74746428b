"""Verdicts and the score formula."""
