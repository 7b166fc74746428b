"""One module for each task of the chat model."""
