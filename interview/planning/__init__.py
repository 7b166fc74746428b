"""Questions, and their selection for an interview."""
