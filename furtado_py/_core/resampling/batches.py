"""What every resampling method shares: batches of bounded size, and honest p-values."""

from collections.abc import Iterable, Iterator

import numpy as np

from furtado_py._core.types import Advance, Floats
from furtado_py.errors import InputError, check_count

BATCH_CELLS = 2**17
MAX_RESAMPLES = 10_000_000
_TIE = 1e-10


def batch_sizes(n_resamples: int, cells_each: int) -> Iterator[int]:
    """Split the resamples so that a batch holds about `BATCH_CELLS` numbers."""
    size = max(1, BATCH_CELLS // max(1, cells_each))
    for start in range(0, n_resamples, size):
        yield min(size, n_resamples - start)


def count_extreme(resampled: Floats, observed: float) -> int:
    """How many statistics are at least the observed one, counting ties that rounding split."""
    threshold = observed * (1 - _TIE if observed > 0 else 1 + _TIE)
    return int(np.count_nonzero(resampled >= threshold))


def monte_carlo_pvalue(n_extreme: int, n_resamples: int) -> float:
    """(b + 1) / (B + 1): the observed data count as one resample (Phipson and Smyth 2010)."""
    return (n_extreme + 1) / (n_resamples + 1)


def pvalue_among(batches: Iterable[Floats], observed: float, advance: Advance) -> float:
    """The Monte Carlo p-value of a statistic, from batches of resampled ones."""
    extreme = total = 0
    for batch in batches:
        extreme += count_extreme(batch, observed)
        total += len(batch)
        advance(len(batch))
    return monte_carlo_pvalue(extreme, total)


def check_resamples(name: str, value: object, least: int = 1) -> int:
    """A number of resamples, up to `MAX_RESAMPLES`."""
    return check_count(name, value, least, MAX_RESAMPLES)


def generator(rng: object) -> np.random.Generator:
    """The generator of a seed, of a generator, or of None for fresh entropy."""
    try:
        return np.random.default_rng(rng)  # type: ignore[arg-type]
    except (TypeError, ValueError) as error:
        raise InputError(f"rng must be a seed from 0 up or a Generator; got {rng!r}.") from error
