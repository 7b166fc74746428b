"""Question banks: parsing, enrichment, merging and export."""
