"""The figures with which R scripts first look at their data. Each returns its Axes."""
