"""The rules of an interview, with no I/O and no clock."""
