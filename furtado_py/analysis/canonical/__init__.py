"""The labelled canonical correlation analysis."""
