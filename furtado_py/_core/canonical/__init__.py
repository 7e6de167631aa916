"""Canonical correlation: whitening two sets, their pairs, and the tests on them."""
