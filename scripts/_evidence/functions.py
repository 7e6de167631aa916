"""R's other functions, each on inputs of its own."""

import warnings
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from furtado_py.crosscheck.layouts import LAYOUTS, Layout
from numpy.random import Generator

from _evidence import inputs
from _evidence.outcomes import REFUSED, UNEXPLAINED, Outcome, of_check
from furtado_py import DiffersFromR, InputError, r
from furtado_py.crosscheck.agreement import relative_error
from furtado_py.crosscheck.bridge import RError, evaluate
from furtado_py.crosscheck.checking import TOLERANCE, check
from furtado_py.crosscheck.comparison.fields import flatten
from furtado_py.crosscheck.comparison.results import compare_fields
from furtado_py.crosscheck.result import DIFFERENT, IDENTICAL

_SVD = Layout("svd", "base", "", (), "d", (("v",), ("u",)))
_EIGEN = Layout("eigen", "base", "", (), "above.least", (("vectors",), ("vectors",)))
_STATISTICS = ("Wilks", "Hotelling", "Pillai", "Roy")
_LOWER_TAIL = "CCP takes a p-value as 1 minus the lower tail, which loses the small ones."
_CAUSES = {
    "Roy's F": "CCP gives Roy's F q numerator degrees of freedom, where max(p, q) is right.",
    "lower tail": _LOWER_TAIL,
    "pads the text": "R's summary pads 7e-06 with zeros, to 7e-06000.",
    "no inertia": "R reports axes that have no inertia, and fills them with rounding noise.",
}


def _outcome(kind: str, call: Callable[[], Any], source: str, /, **variables: Any) -> Outcome:
    """Every field of ours against R's. A difference needs our warning of a fault to explain it."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            ours = flatten({"value": call()})
        except InputError as error:
            return _refusal(kind, error, source, variables)
    try:
        theirs = flatten({"value": evaluate(source, **variables)})
        unequal = [name for name in theirs if not _same(ours.get(name), theirs[name])]
    except RError as error:
        unequal = [f"R's error, {error}"]
    if not unequal:
        return Outcome(kind, IDENTICAL)
    faults = [str(w.message) for w in caught if isinstance(w.message, DiffersFromR)]
    causes = [_cause(fault) for fault in faults]
    return Outcome(kind, DIFFERENT, tuple(causes or [f"{UNEXPLAINED}: {unequal[0]}, '{kind}'"]))


def _refusal(kind: str, error: InputError, source: str, variables: dict[str, Any]) -> Outcome:
    try:
        evaluate(source, **variables)
    except RError:
        return Outcome(kind, REFUSED, ("R refuses it too.",))
    return Outcome(kind, REFUSED, (f"{UNEXPLAINED}: R accepts it, and we say '{error}'",))


def _cause(warning: str) -> str:
    """Our warning without its figures, so that like cases are counted together."""
    known = (cause for words, cause in _CAUSES.items() if words in warning)
    return next(known, warning.split(" Here ")[0])


def _same(ours: Any, theirs: Any) -> bool:
    if ours is None or ours.is_blank or theirs.is_blank:
        return theirs.is_blank and (ours is None or ours.is_blank)
    if ours.is_text or theirs.is_text:
        return ours.values.tolist() == theirs.values.tolist()
    if any(
        None not in pair and pair[0] != pair[1]
        for pair in zip(ours.labels, theirs.labels, strict=True)
    ):
        return False
    is_zero = (
        ours.values.shape == theirs.values.shape
        and np.abs([ours.values, theirs.values]).max() < 1e-13
    )
    return is_zero or relative_error(ours.values, theirs.values) <= TOLERANCE


def _data(rng: Generator) -> tuple[str, np.ndarray]:
    kind = inputs.pick_kind(rng, "mixed units", "ratings")
    x = inputs.correlated(rng, rng.integers(15, 50), rng.integers(2, 9))
    if kind == "mixed units":
        x *= 10.0 ** rng.uniform(-2, 2, x.shape[1])
    return kind, np.round(2 * x) if kind == "ratings" else x


def eigen(rng: Generator) -> Outcome:
    kind = inputs.pick_kind(rng, "correlations", "indefinite", "not symmetric", "tied")
    size = rng.integers(2, 13)
    x = inputs.correlated(rng, 40, size)
    m = np.corrcoef(x.T) if kind == "correlations" else np.cov(x.T)
    m = (m + m.T) / 2 - (kind == "indefinite") * np.eye(size)
    if kind == "not symmetric":
        m = np.linalg.solve(np.cov(inputs.correlated(rng, 40, size).T), m)
    elif kind == "tied":
        m = np.eye(size) + rng.uniform(0.1, 0.9)
    sides = [
        {"values": e["values"], "vectors": e["vectors"]}
        for e in (r.eigen(m), evaluate("eigen(m)", m=m))
    ]
    for side in sides:  # the comparison finds ties among positive values
        side["above.least"] = side["values"] + 2 * np.abs(side["values"]).max()
    return of_check(kind, compare_fields(*map(flatten, sides), _EIGEN, TOLERANCE))


def svd(rng: Generator) -> Outcome:
    kind = inputs.pick_kind(rng, "counts", "low rank")
    m = rng.normal(size=rng.integers(2, 13, 2))
    if kind == "counts":
        m = inputs.counts(rng, *m.shape)
    elif kind == "low rank":
        m = m[:, :1] * m[:1] + m[:, 1:2] * m[1:2]
    sides = r.svd(m), evaluate("svd(m)", m=m)
    return of_check(kind, compare_fields(*map(flatten, sides), _SVD, TOLERANCE))


def of_covariances(function: str, source: str) -> Callable[[Generator], Outcome]:
    def trial(rng: Generator) -> Outcome:
        kind, x = _data(rng)
        m = np.cov(x.T)
        return _outcome(kind, lambda: getattr(r, function)(m), source, m=m)

    return trial


def moments(function: str) -> Callable[[Generator], Outcome]:
    def trial(rng: Generator) -> Outcome:
        (kind, x), options = _data(rng), {}
        if rng.random() < 0.3:
            kind, x = "missing", np.where(rng.random(x.shape) < 0.03, np.nan, x)
            options["use"] = str(
                rng.choice(["complete.obs", "pairwise.complete.obs", "everything"])
            )
        elif function == "cor" and rng.random() < 0.3:
            options["method"] = str(rng.choice(["spearman", "kendall"]))
        source = "do.call(name, c(list(x), options))"
        call = getattr(r, function)
        return _outcome(
            kind, lambda: call(x, **options), source, x=x, name=function, options=options
        )

    return trial


def scale(rng: Generator) -> Outcome:
    (kind, x), (a, b) = _data(rng), (rng.random(2) < 0.7).tolist()
    return _outcome(kind, lambda: r.scale(x, a, b), "scale(x, a, b)", x=x, a=a, b=b)


def p_asym(rng: Generator) -> Outcome:
    p, q = rng.integers(1, 7, 2).tolist()
    n, kind = p + q + int(rng.integers(5, 100)), str(rng.choice(_STATISTICS))
    rho = np.sort(rng.uniform(0, rng.uniform(0.2, 1), min(p, q)))[::-1]
    source = "capture.output(v <- CCP::p.asym(rho, n, p, q, kind)); v"
    variables = {"rho": rho, "n": n, "p": p, "q": q, "kind": kind}
    outcome = _outcome(kind, lambda: r.p_asym(rho, n, p, q, kind), source, **variables)
    if any(cause.startswith(f"{UNEXPLAINED}: value$p.value") for cause in outcome.causes):
        # We warn only where R's printed digits are spoilt. Its error is always about 1e-16.
        gaps = r.p_asym(rho, n, p, q, kind).p_value - evaluate(source, **variables)["p.value"]
        if np.abs(gaps).max() < 1e-15:
            return outcome._replace(causes=(_LOWER_TAIL,))
    return outcome


def p_perm(rng: Generator) -> Outcome:
    """With R's own permutations. The p-value is left out: ours counts the observed data too."""
    p, q = rng.integers(2, 5, 2).tolist()
    z, kind = inputs.correlated(rng, 25, p + q), str(rng.choice(_STATISTICS))
    start, seed = 1 if kind == "Roy" else int(rng.integers(min(p, q))) + 1, int(rng.integers(2**30))
    orders = evaluate("set.seed(seed); t(replicate(5, sample(25)))", seed=seed)
    x, y = z[:, :p], z[:, p:]
    source = """set.seed(seed); capture.output(v <- CCP::p.perm(x, y, 5, start, kind))
        v[c("stat0", "stat", "nexcess")]"""
    return _outcome(
        kind, lambda: r.p_perm(x, y, rhostart=start, type=kind, permutations=orders), source,
        x=x, y=y, start=start, kind=kind, seed=seed,
    )  # fmt: skip


def chisq_test(rng: Generator) -> Outcome:
    kind = inputs.pick_kind(rng, "2 by 2", "sparse", "goodness of fit")
    shape = (2, 2) if kind == "2 by 2" else rng.integers(2, 8, 2)
    x = inputs.counts(rng, *shape, 1.5 if kind == "sparse" else 12.0)
    x, correct = x.sum(axis=1) if kind == "goodness of fit" else x, bool(rng.integers(2))
    source = "v <- unclass(chisq.test(x, correct = correct)); v$data.name <- NULL; v"
    return _outcome(kind, lambda: r.chisq_test(x, correct=correct), source, x=x, correct=correct)


def table(rng: Generator) -> Outcome:
    kind = inputs.pick_kind(rng, "numbers")
    values = (
        rng.integers(-3, 12, (2, 30)) if kind == "numbers" else rng.choice([*"abcdef"], (2, 30))
    )
    return _outcome(kind, lambda: r.table(*values), "table(a, b)", a=values[0], b=values[1])


def prop_table(rng: Generator) -> Outcome:
    x, margin = inputs.counts(rng, *rng.integers(2, 8, 2)), [None, 1, 2][rng.integers(3)]
    return _outcome("plain", lambda: r.prop_table(x, margin), "prop.table(x, m)", x=x, m=margin)


def addmargins(rng: Generator) -> Outcome:
    x = _table(rng)
    return _outcome("plain", lambda: r.addmargins(x), "addmargins(as.matrix(x))", x=x)


def _table(rng: Generator) -> pd.DataFrame:
    """Measurements, so that no axis is tied or null and every sign is defined."""
    values = rng.gamma(3, 10, rng.integers(4, 9, 2))
    return pd.DataFrame(values).rename(index="row{}".format, columns="column{}".format)


def cacoord(rng: Generator) -> Outcome:
    kinds = ["standard", "principal", "symmetric", "rowprincipal", "colprincipal", "symbiplot"]
    x, kind = _table(rng), str(rng.choice([*kinds, "rowgab", "colgab", "rowgreen", "colgreen"]))
    source = "lapply(ca::cacoord(ca::ca(x), kind, dim = 1:2), unname)"
    outcome = _outcome(kind, lambda: r.cacoord(r.ca(x), kind, dim=[1, 2]), source, x=x, kind=kind)
    return _unless_flipped(outcome, "ca", x)


def _unless_flipped(outcome: Outcome, function: str, x: pd.DataFrame, **options: Any) -> Outcome:
    """What is derived from an analysis differs wherever rounding has flipped one of its axes."""
    if outcome.verdict == DIFFERENT:
        analysis = LAYOUTS[function].analysis
        if (
            min(check(analysis, x, against=function, arbiter=False, **options).flipped, default=3)
            <= 2
        ):
            return outcome._replace(causes=("One of the analysis's first two axes is flipped.",))
    return outcome


def caconv(rng: Generator) -> Outcome:
    x, to = (
        inputs.responses(rng, 20, rng.integers(2, 5, 2)),
        str(rng.choice(["ind", "Burt", "freq"])),
    )
    source = "unname(unclass(as.matrix(ca::caconv(x, 'rpm', to))))"
    return _outcome(to, lambda: r.caconv(x, "rpm", to), source, x=x, to=to)


def summary(rng: Generator) -> Outcome:
    """The printout, line for line."""
    if rng.random() < 0.5:
        kind, x, options = "ca", _table(rng), {}
    else:
        kind, x, options = (
            "mjca",
            inputs.responses(rng, 90, rng.integers(3, 5, 4)),
            {"lambda_": "Burt"},
        )
    call = "ca::ca(x)" if kind == "ca" else "ca::mjca(x, lambda = 'Burt')"

    def lines() -> list[str]:
        return str(r.summary(getattr(r, kind)(x, **options))).strip().splitlines()

    source = f"strsplit(trimws(paste(capture.output(summary({call})), collapse = '\n')), '\n')[[1]]"
    return _unless_flipped(_outcome(kind, lines, source, x=x), kind, x, **options)


def dimdesc(rng: Generator) -> Outcome:
    kind = str(rng.choice(["CA", "MCA"]))
    x = _table(rng) if kind == "CA" else inputs.responses(rng, 50, rng.integers(3, 5, 3))
    source = f"""v <- FactoMineR::dimdesc(FactoMineR::{kind}(x, graph = FALSE), axes = 1)[[1]]
        parts <- v[intersect(names(v), c("row", "col", "quali", "category"))]
        lapply(parts, function(part) as.matrix(part)[order(rownames(part)), , drop = FALSE])"""

    def described() -> Mapping[str, pd.DataFrame]:
        parts = vars(r.dimdesc(getattr(r, kind)(x), 1)["Dim 1"])
        return {name: part.sort_index() for name, part in parts.items() if part is not None}

    return _outcome(kind, described, source, x=x)


TRIALS = {
    "eigen": ("base", eigen),
    "svd": ("base", svd),
    "p.asym": ("CCP", p_asym),
    "p.perm": ("CCP", p_perm),
    "chisq.test": ("stats", chisq_test),
    "table": ("base", table),
    "prop.table": ("base", prop_table),
    "addmargins": ("stats", addmargins),
    "var": ("stats", moments("var")),
    "cov": ("stats", moments("cov")),
    "cor": ("stats", moments("cor")),
    "cov2cor": ("stats", of_covariances("cov2cor", "cov2cor(m)")),
    "solve": ("base", of_covariances("solve", "solve(m)")),
    "sqrtm": ("expm", of_covariances("sqrtm", "expm::sqrtm(m)")),
    "scale": ("base", scale),
    "cacoord": ("ca", cacoord),
    "caconv": ("ca", caconv),
    "summary": ("ca", summary),
    "dimdesc": ("FactoMineR", dimdesc),
}
