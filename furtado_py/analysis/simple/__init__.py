"""Simple correspondence analysis, with labels."""
