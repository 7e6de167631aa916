"""A fit as one self-contained page, and its tables as files for handouts."""
