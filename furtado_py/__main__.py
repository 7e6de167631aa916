"""``python -m furtado_py`` is the ``furtado`` command."""

import sys

from furtado_py.cli import main

if __name__ == "__main__":
    sys.exit(main())
