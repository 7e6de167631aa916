"""The parts of scripts/evidence."""
