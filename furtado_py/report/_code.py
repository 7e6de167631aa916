"""The Python and the R code that reproduce a fit.

Pages get passed around, so the code starts from the matrix that holds all that the analysis needs,
and holds individuals' rows only on request. A large matrix gives way to a file saved from the fit.
"""

from typing import NamedTuple

from furtado_py.analysis.canonical.result import CanonicalFit, CanonicalGroups
from furtado_py.analysis.multiple.result import MultipleCorrespondenceFit
from furtado_py.analysis.protocol import Fit
from furtado_py.analysis.simple.result import CorrespondenceFit
from furtado_py.report._canonical_code import canonical_plan
from furtado_py.report._correspondence_code import multiple_plan, simple_plan
from furtado_py.report._markup import template
from furtado_py.report._plan import MAX_CELLS


class Script(NamedTuple):
    """A script in three parts, so that the page can fold the long one."""

    head: str
    data: str
    analysis: str


class Code(NamedTuple):
    python: Script
    r: Script
    saves: list[str]
    """The Python lines that save the files which the scripts read."""


def code_of(fit: Fit, recipe: str | None, include_data: bool = False) -> Code:
    most_values = MAX_CELLS if include_data else 0
    if isinstance(fit, CorrespondenceFit):
        plan = simple_plan(fit)
    elif isinstance(fit, MultipleCorrespondenceFit):
        plan = multiple_plan(fit, most_values)
    else:
        assert isinstance(fit, CanonicalFit | CanonicalGroups)
        plan = canonical_plan(fit, most_values)
    saves = [f'np.savetxt("{m.name}.txt", {m.saved})' for m in plan.matrices if m.values is None]
    python, r = (
        Script(
            *(
                template(f"code/{name}.{language}.jinja").render(**vars(plan), **plan.settings)
                for name in ("head", "data", plan.kind)
            )
        )
        for language in ("py", "R")
    )
    if recipe is None:
        return Code(python, r, saves)
    lines = [recipe.strip(), "print(fit.summary())", *saves, ""]
    head = "import numpy as np\n\n" * bool(saves) + "import furtado_py as fp\n\n"
    return Code(Script(head, "", "\n".join(lines)), r, [])
