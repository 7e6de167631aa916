"""The labelled analyses: frozen results that hold pandas objects."""
