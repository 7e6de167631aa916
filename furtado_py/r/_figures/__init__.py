"""R's names for the figures. Each returns the Axes that it drew on."""
