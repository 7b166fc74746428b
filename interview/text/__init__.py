"""Text processing for Chinese and English."""
