"""The three analyses against R: their data and options, saved results and labelled fits."""
