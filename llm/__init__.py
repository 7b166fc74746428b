"""The chat model: it judges answers and generates wording, and never chooses the dialog action."""
