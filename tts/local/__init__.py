"""Speech synthesis with local models."""
