"""The benchmark. Run it with scripts/benchmark, which builds its environment."""
