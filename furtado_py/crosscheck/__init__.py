"""Compare a result of R, or printed numbers, with ours."""
