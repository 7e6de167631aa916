"""Two results, field by field."""
