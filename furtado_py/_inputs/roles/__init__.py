"""Which rows and columns are data, decided once for files, frames and the command.

Values prove, and names only hint. A row or column changes its role when its numbers prove it,
when the caller says so, or by a fixed convention of R or pandas. What is only suspected is
refused, with the option that settles it. What the caller said is never overruled.
"""
