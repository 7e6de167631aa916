"""Correct digits of the canonical correlations, from easy input to hard, for us and our peers."""

import math
import warnings
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator

import furtado_py as fp
from furtado_py.crosscheck.agreement import digits
from furtado_py.crosscheck.arbiter import truth
from furtado_py.crosscheck.arbiter.exact import mp
from furtado_py.crosscheck.arbiter.ruling import correct_digits
from furtado_py.crosscheck.bridge import evaluate

N, P, Q = 100, 4, 3
DRAWS = 5
Sets = tuple[np.ndarray, np.ndarray]


def _plain(rng: Generator) -> Sets:
    x = rng.normal(size=(N, P))
    return x, x[:, :Q] * [2.0, 0.8, 0.3] + rng.normal(size=(N, Q))


def _conditioned(rng: Generator, condition: float) -> Sets:
    def mixed(block: np.ndarray) -> np.ndarray:
        left, right = np.linalg.qr(rng.normal(size=(2, *[block.shape[1]] * 2)))[0]
        return block @ (left * np.geomspace(1, 1 / condition, len(left))) @ right

    x, y = _plain(rng)
    return mixed(x), mixed(y)


def _scaled(rng: Generator, factors: Any, mean: float = 0.0) -> Sets:
    z = np.hstack(_plain(rng)) * factors + mean
    return z[:, :P], z[:, P:]


RUNGS: dict[str, Callable[[Generator], Sets]] = {
    "condition 1e2": lambda rng: _conditioned(rng, 1e2),
    "condition 1e3": lambda rng: _conditioned(rng, 1e3),
    "condition 1e6": lambda rng: _conditioned(rng, 1e6),
    "all units 1e-4": lambda rng: _scaled(rng, 1e-4),
    "column scales 1e±12": lambda rng: _scaled(rng, np.resize([1e12, 1e-12, 1.0], P + Q)),
    "mean 1e12, sd 1": lambda rng: _scaled(rng, 1.0, 1e12),
}


def _statsmodels(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    from statsmodels.multivariate.cancorr import CanCorr

    return CanCorr(y, x).cancorr


def _scikit_learn(x: np.ndarray, y: np.ndarray, **options: Any) -> np.ndarray:
    from sklearn.cross_decomposition import CCA

    u, v = CCA(Q, **options).fit_transform(x, y)
    return np.array([np.corrcoef(u[:, k], v[:, k])[0, 1] for k in range(Q)])


PROGRAMS: dict[str, Callable[[np.ndarray, np.ndarray], Any]] = {
    "`r.cancor`": lambda x, y: fp.r.cancor(x, y).cor,
    "`canonical_correlation`": lambda x, y: fp.canonical_correlation(x, y).correlations.to_numpy(),
    "R's `cancor`": lambda x, y: evaluate("cancor(x, y)$cor", x=x, y=y),
    "statsmodels": _statsmodels,
    "scikit-learn": _scikit_learn,
    "scikit-learn, `tol=1e-30`": lambda x, y: _scikit_learn(x, y, tol=1e-30, max_iter=5000),
}


def _worst(program: Callable[..., Any], draws: list[Sets], exact: list[list[Any]]) -> str:
    try:
        with warnings.catch_warnings(action="ignore"):
            found = [program(*sets) for sets in draws]
    except ImportError:
        return "not installed"
    except ValueError, RuntimeError:
        return "fails"
    return f"{min(map(correct_digits, found, exact, strict=True)):.1f}"


def correlations(seed: int) -> pd.DataFrame:
    """The worst of a few draws on each rung."""
    rows = {}
    for name, rung in RUNGS.items():
        draws = [rung(np.random.default_rng([seed, k])) for k in range(DRAWS)]
        exact = [truth.canonical_correlations(*sets).values for sets in draws]
        rows[name] = {title: _worst(program, draws, exact) for title, program in PROGRAMS.items()}
    return pd.DataFrame(rows).T.rename_axis("Input")


def _wilks_statsmodels(x: np.ndarray, y: np.ndarray) -> list[float]:
    return [math.prod(1 - _statsmodels(x, y) ** 2)]


def wilks(seed: int) -> pd.DataFrame:
    """Wilks' lambda as the first correlation nears 1."""
    source = f"capture.output(v <- CCP::p.asym(cancor(x, y)$cor, {N}, {P}, {Q})); v$stat[1]"
    programs = {
        '`fit.test("wilks")`': lambda x, y: [
            fp.canonical_correlation(x, y).test("wilks")["value"].iloc[0]
        ],
        "R's `cancor` and `p.asym`": lambda x, y: evaluate(source, x=x, y=y),
        "statsmodels' correlations": _wilks_statsmodels,
    }
    rows = {}
    for gap in (1e-4, 1e-8, 1e-12):
        draws = list(_nearly_perfect(seed, gap))
        exact = [
            [mp.fprod(1 - v**2 for v in truth.canonical_correlations(*sets).values)]
            for sets in draws
        ]
        rows[f"1e-{digits(gap):.0f}"] = {
            title: _worst(p, draws, exact) for title, p in programs.items()
        }
    return pd.DataFrame(rows).T.rename_axis("1 − ρ²")


def _nearly_perfect(seed: int, gap: float) -> Iterator[Sets]:
    for k in range(DRAWS):
        rng = np.random.default_rng([seed, k])
        x, y = _plain(rng)
        y[:, 0] = x[:, 0] + math.sqrt(gap) * rng.normal(size=N)
        yield x, y
