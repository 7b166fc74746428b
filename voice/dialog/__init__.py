"""The dialog manager: interprets a completed turn, stores it, and chooses the response."""
