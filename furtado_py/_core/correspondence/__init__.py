"""Correspondence analysis: the weighted decomposition, of a table or of categorical answers."""
