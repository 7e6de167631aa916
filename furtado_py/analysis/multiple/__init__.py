"""Multiple and joint correspondence analysis, with labels."""
