"""Checks on the chat model's input and output."""
