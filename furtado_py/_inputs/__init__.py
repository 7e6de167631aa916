"""What callers pass in, checked and split into arrays and labels."""
