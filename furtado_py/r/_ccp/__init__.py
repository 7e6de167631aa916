"""R's CCP package."""
