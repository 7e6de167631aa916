"""``furtado cca``."""

import contextlib
from argparse import Namespace
from collections.abc import Hashable
from typing import Any

import pandas as pd

from furtado_py._core.canonical.significance import TESTS
from furtado_py._inputs.sets import is_covariance_matrix
from furtado_py.analysis.canonical.inference import Bootstrap
from furtado_py.analysis.canonical.result import CanonicalFit, CanonicalGroups
from furtado_py.cli.data import Data
from furtado_py.cli.names import resolve_one
from furtado_py.cli.outcome import Outcome, attributes, records, tables
from furtado_py.errors import InputError, quoted, warn

_NEED_ROWS = ("by", "partial", "weights", "ridge", "scores")
_RESAMPLING = ("permutations", "bootstrap", "cross_validate")
_SET_FIELDS = (
    *("names", "set_aside", "standard_deviations", "coefficients", "standardized_coefficients"),
    *("loadings", "cross_loadings", "variance_extracted", "redundancy"),
    *("cumulative_variance_extracted", "cumulative_redundancy"),
)
_INTERVALS = ("correlations", "coefficients", "standardized_coefficients", "loadings", "redundancy")


def analyse(data: Data, options: Namespace) -> Outcome:
    """The fit, from rows or from a matrix, and the resampling that was asked for."""
    x, y = _sets(data, options)
    n = options.n or (data.example and data.example.n)
    if n or _is_matrix(data.frame):
        _refuse_with(options, (*_NEED_ROWS, *_RESAMPLING), "needs the rows, which a matrix lacks")
        model = {"x": x, "y": y, "n": n, "n_pairs": options.n_pairs}
        fit = data.analyse("canonical_correlation_from_matrix", data.frame, **model)
    else:
        fit = _from_rows(data, x, y, options)
    if options.orient is not None:
        variable = resolve_one(options.orient, pd.Index([*x, *y]), "--orient")
        fit = fit.orient(variable)
        data.script.append(f"fit = fit.orient({variable!r})")
    if isinstance(fit, CanonicalGroups):
        return Outcome(fit, (), lambda: _group_fields(fit, options))
    resampled = _resample(fit, options)
    return Outcome(fit, list(resampled.values()), lambda: _fields(fit, options, resampled))


def to_check(data: Data, options: Namespace) -> tuple[list[pd.DataFrame], dict[str, Any]]:
    """The complete rows of the two sets, and their groups under "by"."""
    x, y = _sets(data, options)
    by = data.variable(options.by, "--by")
    if by is not None and options.saved:
        raise InputError("--by runs R on each group, and --saved holds one result.")
    if _is_matrix(data.frame):
        raise InputError("R's cancor and cc need rows of data, and this is their matrix.")
    data.number_rows()
    rows = data.frame.dropna(subset=[*x, *y, *([] if by is None else [by])])
    if incomplete := len(data.frame) - len(rows):
        warn(f"{incomplete:,} of {len(data.frame):,} rows are incomplete, and were left out.")
    return [rows[x], rows[y]], {} if by is None else {"by": rows[by]}


def _is_matrix(frame: pd.DataFrame) -> bool:
    """Whether the numbers prove the table to be a covariance or correlation matrix."""
    numbers = frame.select_dtypes("number")
    return len(numbers) == numbers.shape[1] and is_covariance_matrix(numbers.to_numpy(dtype=float))


def _sets(data: Data, options: Namespace) -> tuple[list[Hashable], list[Hashable]]:
    data.announce()
    x, y = data.variables(options.x, "--x"), data.variables(options.y, "--y")
    if data.example:
        x, y = x or list(data.example.x), y or list(data.example.y)
    if not (x and y):
        names = quoted(data.frame.columns, 12)
        raise InputError(f"Name the two sets with --x and --y, from among {names}.")
    data.as_numbers([*x, *y])
    return x, y


def _refuse_with(options: Namespace, names: tuple[str, ...], cause: str) -> None:
    for name in names:
        if getattr(options, name):
            raise InputError(f"--{name.replace('_', '-')} {cause}.")


def _from_rows(
    data: Data, x: list[Hashable], y: list[Hashable], options: Namespace
) -> CanonicalFit | CanonicalGroups:
    ridge = options.ridge
    if ridge:
        ridge = ridge[0] if len(ridge) == 1 else tuple(ridge)
    weights = data.variable(options.weights, "--weights")
    by, partial = data.variable(options.by, "--by"), data.variables(options.partial, "--partial")
    if by is not None:
        _refuse_with(options, _RESAMPLING, "takes one fit: leave out --by, or use --partial for it")
    if weights is not None:
        data.as_numbers([weights])
    data.number_rows()
    model = {"by": by, "partial": partial, "weights": weights, "ridge": ridge}
    model |= {"n_pairs": options.n_pairs, "summary_rows": options.summary_rows}
    return data.analyse("canonical_correlation", x, y, data=data.frame, **model)


def _resample(fit: CanonicalFit, options: Namespace) -> dict[str, Any]:
    """Each starts from the seed, so that one result does not depend on asking for another."""
    found: dict[str, Any] = {}
    seed = options.seed
    if options.permutations:
        found["permutation_test"] = fit.permutation_test(n_resamples=options.permutations, rng=seed)
    if options.bootstrap:
        found["bootstrap"] = fit.bootstrap(
            n_resamples=options.bootstrap, rng=seed, confidence=options.confidence
        )
    if options.cross_validate:
        found["cross_validation"] = fit.cross_validate(options.cross_validate, rng=seed)
    return found


def _fields(fit: CanonicalFit, options: Namespace, resampled: dict[str, Any]) -> dict[str, Any]:
    fields = attributes(fit, ["correlations", "n", "n_incomplete", "ridge", "partial"])
    if fit.ridge is not None:
        fields |= attributes(fit, ["held_out_correlations", "score_correlations"])
    if fit.has_tests:
        fields["tests"] = {}
        for name in TESTS:
            with contextlib.suppress(InputError):  # Hotelling-Lawley needs a row more than the rest
                fields["tests"][name] = records(fit.test(name))
        fields["pairs_to_keep"] = fit.pairs_to_keep()
    names = list(_SET_FIELDS)
    if fit.has_data:
        names.append("means")
    if options.scores:
        names.append("scores")
    fields |= {"x": attributes(fit.x, names), "y": attributes(fit.y, names)}
    if options.scores:
        fields["rows"] = fit.x.scores.index
    for key, result in resampled.items():
        if isinstance(result, Bootstrap):
            fields[key] = attributes(result, ["n_resamples", "confidence", "is_held_out"])
            fields[key] |= tables(result, _INTERVALS)
        else:
            fields[key] = records(result)
    return fields


def _group_fields(fits: CanonicalGroups, options: Namespace) -> dict[str, Any]:
    return {
        "correlations": {group: fit.correlations for group, fit in fits.items()},
        "by": fits.by,
        "groups": {group: _fields(fit, options, {}) for group, fit in fits.items()},
        "pooled": _fields(fits.pooled, options, {}),
    }
