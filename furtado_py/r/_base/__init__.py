"""The functions of base R with which course scripts do the algebra by hand."""
