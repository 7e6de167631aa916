"""R's FactoMineR package."""
