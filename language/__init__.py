"""The supported languages, and the text primitives that every other package shares."""
