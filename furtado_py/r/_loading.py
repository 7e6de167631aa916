"""How the functions of ``r`` and of its namespaces are loaded."""

import functools

from furtado_py import _loading
from furtado_py.r._abbreviations import abbreviating
from furtado_py.r._origins import remembering

attach = functools.partial(
    _loading.attach, adapt=lambda function: abbreviating(remembering(function))
)
