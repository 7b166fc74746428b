"""Start-up and HTTP."""
