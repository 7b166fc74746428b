"""The interviewer's output: response text, utterances and playback."""
