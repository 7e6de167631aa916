"""The six analyses, through the cross-check itself."""

from functools import partial

from numpy.random import Generator

from _evidence import inputs
from _evidence.outcomes import REFUSED, Outcome, of_check
from furtado_py import InputError
from furtado_py.crosscheck import check
from furtado_py.crosscheck.layouts import LAYOUTS


def run(rng: Generator, function: str, method: str | None = None) -> Outcome:
    analysis = LAYOUTS[function].analysis
    if analysis == "cca":
        kind, data, options = inputs.two_sets(rng, any_centre=function == "cancor")
    elif analysis == "ca":
        kind, data, options = inputs.table(rng, function)
    else:
        kind, data, options = inputs.answers(rng, function, method)
    options["arbiter"] = analysis == "cca"  # only cc's faults are told by lost digits
    try:
        return of_check(kind, check(analysis, *data, against=function, **options))
    except InputError as error:
        return Outcome(kind, REFUSED, (f"We refuse: {str(error).split(chr(39))[0].strip()} ...",))


TRIALS = {
    "cancor": ("stats", partial(run, function="cancor")),
    "cc": ("CCA", partial(run, function="cc")),
    "ca": ("ca", partial(run, function="ca")),
    **{
        f"mjca {method}": ("ca", partial(run, function="mjca", method=method))
        for method in ("indicator", "Burt", "adjusted", "JCA")
    },
    "CA": ("FactoMineR", partial(run, function="CA")),
    "MCA": ("FactoMineR", partial(run, function="MCA")),
}
