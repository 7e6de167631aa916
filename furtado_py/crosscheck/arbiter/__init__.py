"""Which side is right, by exact arithmetic. It needs mpmath."""
