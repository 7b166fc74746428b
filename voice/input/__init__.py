"""The student's input: voice activity, echo detection and recognition."""
