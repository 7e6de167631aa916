"""How often ``kmeans`` ends at R's partition on more rows than it follows R's moves for."""

from collections import Counter

import numpy as np
import pandas as pd

from _evidence import inputs
from _evidence.calls import Call
from furtado_py import r

ROWS, COLUMNS, CASES = 12_000, 4, 50
_SPREADS = {"distinct groups": 4.0, "overlapping groups": 1.0, "no groups": 0.0}
_ENDINGS = ("R's partition", "a smaller sum of squares", "a larger one")


def partitions(seed: int) -> pd.DataFrame:
    """Both sides start from the same centres, once, and may take 99 iterations."""
    rows = {}
    for name, spread in _SPREADS.items():
        ends = [_ending(np.random.default_rng([seed, k]), spread) for k in range(CASES)]
        counts = Counter(ending for ending, _ in ends)
        rows[name] = {ending: str(counts[ending]) for ending in _ENDINGS}
        rows[name]["median gap of the others"] = (
            f"{np.median(gaps):.0e}" if (gaps := [gap for _, gap in ends if gap]) else ""
        )
    return pd.DataFrame(rows).T.rename_axis("Data")


def _ending(rng: np.random.Generator, spread: float) -> tuple[str, float]:
    """How ours ends, and the relative gap between the two sums of squares."""
    count, seed = int(rng.integers(2, 7)), int(rng.integers(10**6))
    centres = spread * rng.normal(size=(count, COLUMNS))
    x = inputs.correlated(rng, ROWS, COLUMNS) + centres[rng.integers(count, size=ROWS)]
    theirs = Call("kmeans", x, count, iter_max=99).in_r(seed)
    r.set_seed(seed)
    ours = r.kmeans(x, count, iter_max=99)
    if len(set(zip(np.asarray(ours.cluster), theirs["cluster"], strict=True))) == count:
        return _ENDINGS[0], 0.0
    gap = float(ours.tot_withinss / theirs["tot.withinss"][0] - 1)
    return _ENDINGS[1 + (gap > 0)], abs(gap)
