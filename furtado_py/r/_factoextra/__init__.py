"""The tables of R's factoextra package (Kassambara and Mundt)."""
