"""Infrastructure shared by the speech and chat providers."""
