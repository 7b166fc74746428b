"""Use cases with their authorization, independent of FastAPI."""
