"""Bootstrap intervals of a canonical fit."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from furtado_py._core.resampling import bootstrap as core
from furtado_py._core.resampling.batches import check_resamples, generator
from furtado_py._core.types import Floats
from furtado_py._display.language import translator
from furtado_py._display.progress import progress
from furtado_py._display.summary import Section, Summary
from furtado_py._display.tables import pair_index
from furtado_py._inputs.kinds import Seed
from furtado_py.analysis.canonical.inference import rows_of
from furtado_py.analysis.canonical.tables import CanonicalTables
from furtado_py.errors import InputError, check_fraction

MAX_DRAWN_STATISTICS = 200_000_000
_PLAIN = ["estimate", "low", "high"]
_DEBIASED = ["estimate", "debiased", "low", "high"]


@dataclass(frozen=True, eq=False, repr=False)
class Bootstrap:
    """The result of `CanonicalFit.bootstrap`: tables of ``estimate``, ``low`` and ``high``.

    ``coefficients``, ``standardized_coefficients`` and ``loadings`` have a row for each set,
    variable and pair, and percentile intervals. ``correlations`` and ``redundancy`` overstate, so
    their intervals are moved down by the bootstrap's bias, and they add a ``debiased`` estimate.

    No such correction is enough for a ridge fit, so there ``is_held_out`` is true: those two tables
    are of the rows that each resample left out, and both estimates are the median over resamples.
    """

    n_resamples: int
    confidence: float
    correlations: pd.DataFrame
    coefficients: pd.DataFrame
    standardized_coefficients: pd.DataFrame
    loadings: pd.DataFrame
    redundancy: pd.DataFrame
    is_held_out: bool

    def summary(self, lang: str = "en") -> Summary:
        """The intervals as titled tables."""
        _ = translator(lang)
        words = {
            "estimate": _("Estimate"),
            "debiased": _("Less the bias"),
            "low": _("Low"),
            "high": _("High"),
        }
        levels = {"set": _("Set"), "variable": _("Variable"), "pair": _("Pair")}
        titles = {
            "correlations": _("Intervals for the canonical correlations"),
            "standardized_coefficients": _("Intervals for the standardized coefficients"),
            "loadings": _("Intervals for the loadings"),
            "redundancy": _("Intervals for the redundancy"),
        }
        sections = []
        for key, title in titles.items():
            table = getattr(self, key)
            table = (table[_PLAIN] if self.is_held_out else table).rename(columns=words)
            if "set" in table.index.names:
                table = table.rename(index=str.upper, level="set")
            table = table.rename_axis([levels[name] for name in table.index.names])
            sections.append(Section(f"bootstrap_{key}", title, table, formats=".4f"))
        note = _("{confidence:.4g}% intervals from {count} resamples of the rows.")
        note = note.format(confidence=100 * self.confidence, count=self.n_resamples)
        if self.is_held_out:
            note += " " + _("Correlations and redundancy are those of the rows that each left out.")
        return Summary(_("Bootstrap"), tuple(sections), (note,))

    def __repr__(self) -> str:
        return repr(self.summary())

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()


def bootstrap(fit: CanonicalTables, n_resamples: int, rng: Seed, confidence: float) -> Bootstrap:
    """See `CanonicalFit.bootstrap`."""
    count = check_resamples("n_resamples", n_resamples, 2)
    level = check_fraction("confidence", confidence)
    rows, origins = rows_of(fit)
    # A resample holds about 63% of the rows, too few for the last pairs of a wide ridge fit.
    distinct = len(rows) if fit.ridge is None else len(np.unique(origins))
    solution = fit._pairs.first(max(distinct // 2, 1))
    fitted = core.statistics_of(solution)
    if count * sum(own.size for own in fitted) > MAX_DRAWN_STATISTICS:
        raise InputError(
            f"{count:,} resamples of {fitted.loadings.size:,} loadings would keep more than the "
            f"limit of {MAX_DRAWN_STATISTICS:,} numbers."
        )
    with progress(count, "Resampling") as advance:
        draws = core.bootstrap(rows, origins, solution, fit.ridge, count, generator(rng), advance)
    pairs = pair_index(len(fitted.correlations))
    variables = [("x", name) for name in fit.x.names] + [("y", name) for name in fit.y.names]
    cells = [(*variable, pair) for variable in variables for pair in pairs]
    by_variable = pd.MultiIndex.from_tuples(cells, names=["set", "variable", "pair"])
    by_set = pd.MultiIndex.from_product([["x", "y"], pairs], names=["set", "pair"])

    def percentiles(name: str) -> pd.DataFrame:
        ends = core.percentile_interval(getattr(draws, name), level)
        return _table(getattr(fitted, name), ends, by_variable, _PLAIN)

    if fit.ridge is None:
        rho = core.correlation_interval(fitted.correlations, draws.correlations, level)
        redundancy = core.redundancy_interval(fitted.redundancy, draws.redundancy, level)
    else:
        rho = core.held_out_interval(draws.correlations, level)
        redundancy = np.maximum(core.held_out_interval(draws.redundancy, level), 0.0)
        fitted = fitted._replace(correlations=rho[0], redundancy=redundancy[0])
    return Bootstrap(
        count,
        level,
        _table(fitted.correlations, rho, pairs, _DEBIASED),
        percentiles("coefficients"),
        percentiles("standardized_coefficients"),
        percentiles("loadings"),
        _table(fitted.redundancy, redundancy, by_set, _DEBIASED),
        is_held_out=fit.ridge is not None,
    )


def _table(estimate: Floats, others: Floats, index: pd.Index, columns: list[str]) -> pd.DataFrame:
    return pd.DataFrame(
        np.column_stack([own.ravel() for own in (estimate, *others)]), index, columns
    )
