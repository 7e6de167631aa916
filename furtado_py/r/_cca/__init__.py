"""R's CCA package."""
