"""Training of the offline judge's adapters. Viva does not import this package at run time."""
