"""The books' steps, one function each, with every intermediate matrix."""
