"""Run a script in R, replay its calls in Python, and compare the variables of its port."""
