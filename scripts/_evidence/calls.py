"""A generated call, made here and in live R."""

from collections.abc import Callable
from typing import Any, NamedTuple

from numpy.random import Generator

from furtado_py.crosscheck import bridge
from furtado_py.crosscheck.runs import Failure, run
from furtado_py.r.twins import TWINS, Twin

_EVALUATE = """
value_of <- function(node) {
  if (!is.list(node) || is.data.frame(node)) return(node)
  if (!is.null(node[[".formula"]])) return(as.formula(node[[".formula"]]))
  if (is.null(node[[".function"]])) return(node)
  given <- c(lapply(unname(node$arguments), value_of), lapply(node$options, value_of))
  # By name, so that a function that records its call does not copy the data into it.
  symbols <- paste0("x", seq_along(given))
  scope <- list2env(setNames(given, symbols), parent = globalenv())
  called <- getExportedValue(node$package, node[[".function"]])
  eval(as.call(c(called, setNames(lapply(symbols, as.name), names(given)))), scope)
}
if (!is.null(seed)) set.seed(seed)
capture.output(value <- value_of(call))
if (is.list(value) && is.list(value[["call"]])) value$call[c("X", "Xtot")] <- NULL
value
"""


class Formula(str):
    """Text that R takes as a formula."""


class Call:
    """A twin by our name under ``r``, with its arguments. An argument may be a call too."""

    def __init__(self, name: str, /, *arguments: Any, **options: Any) -> None:
        self.twin, self.arguments, self.options = twin_named(name), arguments, options

    @property
    def inner(self) -> Call | None:
        """The call that makes the first argument."""
        return self.arguments[0] if self.arguments and isinstance(self.arguments[0], Call) else None

    def our_arguments(self) -> tuple[list[Any], dict[str, Any]]:
        def value_of(item: Any) -> Any:
            return run(item.twin, *item.our_arguments()).value if isinstance(item, Call) else item

        options = {name: value_of(item) for name, item in self.options.items()}
        return list(map(value_of, self.arguments)), options

    def in_r(self, seed: int | None) -> Any:
        """R's value, or its error."""
        try:
            return bridge.evaluate(_EVALUATE, call=_for_r(self), seed=seed)
        except bridge.RError as error:
            return Failure(str(error))


def _for_r(item: Any) -> Any:
    if isinstance(item, Formula):
        return {".formula": str(item)}
    if not isinstance(item, Call):
        return item
    return {
        ".function": item.twin.name,
        "package": item.twin.package,
        "arguments": {str(k): _for_r(value) for k, value in enumerate(item.arguments)},
        "options": {_r_name(name): _for_r(value) for name, value in item.options.items()},
    }


def _r_name(name: str) -> str:
    """Only a word of Python's own loses its last underscore: prcomp's ``scale_`` is ``scale.``."""
    return name[:-1] if name in ("lambda_", "from_") else name.replace("_", ".")


def twin_named(name: str) -> Twin:
    return next(twin for twin in TWINS if twin.ours == name)


class Input(NamedTuple):
    """One generated case. Its kind is "plain", or what makes it hard."""

    kind: str
    call: Call
    seed: int | None = None
    """Given to ``set.seed`` on both sides, before the call."""


class Trial(NamedTuple):
    """How to generate the cases of one twin."""

    twin: str
    """Our name for it, under ``r``."""
    draw: Callable[[Generator], Input]
    signs: float = 0.98
    """The share of plain cases that must have R's signs on their first two axes."""
    needs: tuple[str, ...] = ()
    """R's packages that the calls need besides the twin's own."""
