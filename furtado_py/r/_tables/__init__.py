"""Base R's tables of counts, and its test on them."""
