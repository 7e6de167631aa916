"""R's model formulas: their terms, their variables in the data, and the model matrix."""
