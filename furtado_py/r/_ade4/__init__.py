"""The correspondence analyses of R's ade4 package (Dray and Dufour 2007)."""
