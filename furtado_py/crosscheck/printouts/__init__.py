"""Numbers as a book or a console prints them."""
