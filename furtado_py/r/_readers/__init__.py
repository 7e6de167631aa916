"""R's readers of files, and its data sets."""
