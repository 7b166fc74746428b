"""From answers to stored marks."""
