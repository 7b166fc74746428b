"""Reports, group summaries and the gradebook."""
