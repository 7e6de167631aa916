"""The Python and the R code that reproduce a fit.

Pages get passed around, so the code starts from the matrix that holds all that the analysis needs,
and holds individuals' rows only on request. A large matrix gives way to a file saved from the fit.
"""

from typing import NamedTuple

from furtado_py.analysis.canonical.result import CanonicalFit, CanonicalGroups
from furtado_py.analysis.multiple.result import MultipleCorrespondenceFit
from furtado_py.analysis.protocol import Fit
from furtado_py.analysis.simple.result import CorrespondenceFit
from furtado_py.report._markup import template
from furtado_py.report._plans import MAX_CELLS, Plan, canonical_plan, multiple_plan, simple_plan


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
    if recipe is None:
        return Code(_script(plan, "py"), _script(plan, "R"), saves)
    head = "import furtado_py as fp\n\n"
    if saves:
        head = f"import numpy as np\n\n{head}"
    lines = [recipe.strip(), "print(fit.summary())", *saves, ""]
    return Code(Script(head, "", "\n".join(lines)), _script(plan, "R"), [])


def _script(plan: Plan, language: str) -> Script:
    parts = (template(f"code/{name}.{language}.jinja") for name in ("head", "data", plan.kind))
    return Script(*(part.render(**vars(plan), **plan.settings) for part in parts))
