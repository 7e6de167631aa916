"""Generated inputs for the six analyses. Each has a kind, and half or so are plain."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.random import Generator
from scipy.linalg import block_diag, circulant, hadamard


class Drawn(NamedTuple):
    kind: str
    data: tuple[Any, ...]
    options: dict[str, Any]


def pick_kind(rng: Generator, *kinds: str) -> str:
    return "plain" if rng.random() < 0.5 else str(rng.choice(kinds))


def some(rng: Generator, size: int, least: int, most: int) -> list[int]:
    """Sorted positions, from 1."""
    count = rng.integers(least, max(least, most) + 1)
    return sorted((rng.choice(size, count, replace=False) + 1).tolist())


def correlated(rng: Generator, n: int, width: int) -> np.ndarray:
    mixing = np.eye(width) + rng.uniform(0, 0.6) * rng.normal(size=(width, width)) / width**0.5
    return rng.normal(size=(n, width)) @ mixing + rng.normal(size=width)


def two_sets(rng: Generator, any_centre: bool = True) -> Drawn:
    kind = pick_kind(
        rng, "mixed units", "large means", "ratings", "collinear", "constant", "few rows",
        "uncentred", "ill-conditioned", "orthogonal design",
    )  # fmt: skip
    p, q = rng.integers(1, 7, size=2)
    n = rng.integers(max(p, q) + 2, p + q + 3) if kind == "few rows" else rng.integers(20, 80)
    z = correlated(rng, n, p + q)
    options = {}
    if kind == "mixed units":
        z *= 10.0 ** rng.uniform(-8, 8, p + q)
    elif kind == "large means":
        z += 10.0 ** rng.uniform(2, 12)
    elif kind == "ratings":
        z = np.clip(np.round(z - z.mean(axis=0) + 3), 1, 5)
    elif kind == "uncentred" and any_centre:
        options = {"xcenter": False, "ycenter": bool(rng.integers(2))}
    elif kind == "orthogonal design":
        z = hadamard(16)[:, rng.permutation(15)[: p + q] + 1].astype(float)
        shared = rng.integers(1, min(p, q) + 1)
        z[:, p : p + shared] += z[:, :shared]
    x, y = z[:, :p], z[:, p:]
    extra = {
        "collinear": x @ rng.normal(size=p),
        "constant": np.full(len(x), 0.1),
        "ill-conditioned": x[:, 0] + 10.0 ** rng.uniform(-6, -3) * rng.normal(size=len(x)),
    }
    if kind in extra:
        x = np.insert(x, rng.integers(p + 1), extra[kind], axis=1)
    return Drawn(kind, (x, y), options)


def counts(rng: Generator, rows: int, columns: int, mean: float = 12.0) -> np.ndarray:
    """A table with some association and no empty row or column."""
    while True:
        table = rng.poisson(mean * rng.gamma(3, 1 / 3, (rows, columns))).astype(float)
        if table.any(axis=0).all() and table.any(axis=1).all():
            return table


def table(rng: Generator, function: str) -> Drawn:
    own = ("subset",) if function == "ca" else ("weights", "excluded", "supplementary variables")
    kind = pick_kind(
        rng, "sparse", "measurements", "supplementary", "few axes", "proportional rows",
        "block-diagonal", "tied", *own,
    )  # fmt: skip
    least = 5 if kind in ("supplementary", "subset", "excluded", "supplementary variables") else 2
    rows, columns = rng.integers(least, 11, size=2)
    values = counts(rng, rows, columns, 1.0 if kind == "sparse" else 12.0)
    is_ca, options = function == "ca", {}
    if kind == "measurements":
        values = rng.gamma(2, 10.0 ** rng.uniform(0, 6), (rows, columns))
    elif kind == "proportional rows":
        values[-1] = 2 * values[0]
        values[:, ~values.any(axis=0)] = 1
    elif kind == "block-diagonal":
        values = block_diag(
            *(counts(rng, *rng.integers(2, 4, 2)) for _ in range(rng.integers(2, 4)))
        )
    elif kind == "tied":
        values = circulant(rng.permutation(30)[: max(rows, 3)] + 1.0)
    elif kind == "supplementary":
        names = ("suprow", "supcol") if is_ca else ("row_sup", "col_sup")
        options = dict(zip(names, (some(rng, rows, 0, 2), some(rng, columns, 1, 2)), strict=True))
    elif kind == "subset":
        name, size = [("subsetrow", rows), ("subsetcol", columns)][rng.integers(2)]
        options = {name: some(rng, size, 3, size - 1)}
        if name == "subsetcol" and rng.random() < 0.3:
            options["suprow"] = [1]
    elif kind == "weights":
        options = {"row_w": rng.uniform(0.5, 3, rows)}
    elif kind == "excluded":
        options = {"excl": some(rng, columns, 1, 2)}
    if kind == "few axes" or (kind == "tied" and rng.random() < 0.5):
        options["nd" if is_ca else "ncp"] = int(rng.integers(1, 4))
    frame = pd.DataFrame(values).rename(index="r{}".format, columns="c{}".format)
    if kind == "supplementary variables":
        frame["group"] = pd.Categorical(rng.permutation(np.resize(["g", "h"], rows)))
        frame["size"] = rng.normal(size=rows)
        options = {"quali_sup": [columns + 1], "quanti_sup": [columns + 2]}
    return Drawn(kind, (frame,), options)


def responses(rng: Generator, n: int, sizes: np.ndarray) -> pd.DataFrame:
    """Ordered answers that two hidden traits drive. Every level is used."""
    traits = rng.normal(size=(n, 2))
    columns = {}
    for name, size in zip("ABCDEFGH", sizes, strict=False):
        ranks = (traits @ rng.normal(size=2) + rng.normal(size=n)).argsort().argsort()
        cuts = np.cumsum(1 + rng.multinomial(n - size, rng.dirichlet(np.full(size, 8.0))))
        levels = [f"{name.lower()}{k + 1}" for k in range(size)]
        columns[name] = pd.Categorical.from_codes(np.searchsorted(cuts, ranks, "right"), levels)
    return pd.DataFrame(columns)


def answers(rng: Generator, function: str, method: str | None = None) -> Drawn:
    own = ("weights", "Burt", "supplementary individuals") if function == "MCA" else ()
    kind = pick_kind(
        rng, "binary", "few rows", "supplementary", "subset", "twin variables", "missing", *own
    )
    if method == "JCA" and kind == "missing":  # R's masses drift, in a way that we cannot predict
        kind = "plain"
    sizes = rng.integers(2, 6, size=rng.integers(4 if method == "JCA" else 3, 6))
    n = int(rng.integers(8, 14) if kind == "few rows" else rng.integers(30, 70))
    if kind == "binary":
        sizes[:] = 2
    frame = responses(rng, n, np.append(sizes, 3) if kind == "supplementary" else sizes)
    options: dict[str, Any] = {"lambda_": method} if method else {}
    if kind == "twin variables":
        frame["B"] = frame["A"].cat.rename_categories(lambda level: f"b{level[1:]}")
    elif kind == "supplementary":
        is_last = rng.random() < 0.8 or method in ("adjusted", "JCA")  # else R is wrong, unproved
        place = len(sizes) + 1 if is_last else int(rng.integers(len(sizes))) + 1
        options["supcol" if method else "quali_sup"] = [place]
        if not method:
            frame["size"], options["quanti_sup"] = rng.normal(size=n), [len(sizes) + 2]
    elif kind == "subset":
        left_out = np.cumsum(sizes)[np.array(some(rng, len(sizes), 1, 2)) - 1]
        kept = np.setdiff1d(np.arange(sizes.sum()) + 1, left_out)
        options |= {"subsetcat": kept} if method else {"excl": left_out}
    elif kind == "weights":
        options["row_w"] = rng.uniform(0.5, 3, n)
    elif kind == "Burt":
        options["method"] = "Burt"
    elif kind == "missing":
        frame = frame.mask(rng.random(frame.shape) < 0.04)
    elif kind == "supplementary individuals":
        options["ind_sup"] = some(rng, n, 1, 3)
    return Drawn(kind, (frame,), options)


def measured_table(rng: Generator) -> pd.DataFrame:
    """Measurements, so that no axis is tied or null and every sign is defined."""
    values = rng.gamma(3, 10, rng.integers(4, 9, 2))
    return pd.DataFrame(values).rename(index="row{}".format, columns="column{}".format)
