"""The ``furtado`` command. Nothing heavy is imported until the arguments are known to be good."""

from furtado_py.cli.console import main

__all__ = ["main"]
