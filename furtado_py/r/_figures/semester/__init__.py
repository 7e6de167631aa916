"""The figures of components, normality, discriminants and trees."""
