"""Authentication: keys, tokens and the school's JWTs."""
