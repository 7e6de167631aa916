"""The numerical core: arrays in, arrays out, with no pandas and no printing."""
