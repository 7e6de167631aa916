"""The text that R's console shows: of values, of tests and of calls."""
