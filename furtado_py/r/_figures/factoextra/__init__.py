"""The figures of R's factoextra package (Kassambara and Mundt)."""
