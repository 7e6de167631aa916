"""Permutations, the bootstrap, refits and random tables."""
