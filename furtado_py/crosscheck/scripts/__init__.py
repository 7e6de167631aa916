"""Run a script in R, replay its calls in Python, and compare the variables of its port."""

from furtado_py.crosscheck.scripts.checking import check_script
from furtado_py.crosscheck.scripts.result import ScriptCheck

__all__ = ["ScriptCheck", "check_script"]
