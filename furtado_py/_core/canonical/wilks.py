"""The exact distribution of Wilks' lambda for normal data with no association.

Lambda is a product of p independent betas, Beta((n - q - i) / 2, q / 2) for i = 1, …, p (Anderson
2003, section 8.4). Each of those is a product of betas whose second parameter is 1, and whose
negative logarithm is exponential; if p and q are both odd, one Beta(a, 1/2) is left over. So
W = -log(lambda) has a known moment generating function M, and

    P(W > w) = 1 / (2 pi i) times the integral of M(s) exp(-s w) / s

along any upward contour that passes between 0 and M's first pole. Through the saddle point the
integrand does not oscillate, so the integral keeps its relative accuracy however small it is.
"""

import numpy as np
from numpy.typing import NDArray
from scipy import special

from furtado_py._core.types import Floats

type Complexes = NDArray[np.complex128]

# A hyperbola that leans right at a slope of 1/2, where exp(-s w) decays and no pole can outgrow it.
# The trapezoidal rule converges geometrically on it; this step gives about 12 digits.
_STEP = 1 / 16
_NODES = _STEP * np.arange(104)
_CONTOUR = (np.cosh(_NODES) - 1) / 2 + 1j * np.sinh(_NODES)
_WEIGHTS = _STEP / np.pi * (np.sinh(_NODES) / 2 + 1j * np.cosh(_NODES))
_WEIGHTS[0] /= 2
_NODES_AT_ONCE = 26
_NEGLIGIBLE = -40.0  # as a logarithm
_UNDERFLOW = -750.0


def wilks_pvalue(w: float, n: float, p: int, q: int) -> float:
    """P(-log(lambda) >= w) for n rows of p and q variables, with n > p + q."""
    if w < 1e-40:  # even on one degree of freedom and with 1e8 rows, the p-value rounds to 1
        return 1.0
    if w == np.inf:
        return 0.0
    rates, counts = _exponentials(n, p, q)
    # The smaller tail is integrated: a contour to the left of 0 gives minus the lower one.
    upper = w > float(counts @ (1 / rates))
    saddle, width = _saddle(w, rates, counts, upper)
    peak = _log_moments(np.array([saddle + 0j]), rates, counts)[0].real - saddle * w
    if peak < (_UNDERFLOW if upper else _NEGLIGIBLE):  # exp(peak) bounds that tail (Chernoff)
        return 0.0 if upper else 1.0
    total = 0.0
    for start in range(0, len(_NODES), _NODES_AT_ONCE):
        nodes = slice(start, start + _NODES_AT_ONCE)
        s = saddle + width * _CONTOUR[nodes]
        logs = _log_moments(s, rates, counts) - s * w - peak
        total += width * (np.exp(logs) / s @ _WEIGHTS[nodes]).imag
        if logs[-1].real < _NEGLIGIBLE:
            break
    tail = float(np.exp(peak) * total)
    return tail if upper else 1 + tail


def _exponentials(n: float, p: int, q: int) -> tuple[Floats, Floats]:
    """The rates of the exponentials that add up to W, and how many have each.

    A last count of 1/2 stands for the left-over Beta(rate, 1/2).
    """
    first = np.zeros(p + q)
    first[:p] = 1  # the i-th beta starts at the rate (n - p - q + i - 1) / 2
    counts = np.zeros(p + q)
    for parity in (0, 1):  # and goes up by 1 from there, q // 2 times
        started = np.cumsum(first[parity::2])
        ended = np.concatenate([np.zeros(q // 2), started])[: len(started)]
        counts[parity::2] = started - ended
    if q % 2:  # each beta leaves a Beta(a, 1/2), and two neighbours multiply to a Beta(a, 1)
        counts[q - 1 : q + p - 2 : 2] += 1
        counts[p + q - 2] += p % 2 / 2
    used = np.flatnonzero(counts)
    return (n - p - q + used) / 2, counts[used]


def _saddle(w: float, rates: Floats, counts: Floats, upper: bool) -> tuple[float, float]:
    """Near where M(s) exp(-s w) / |s| is least on one side of 0, and the width of that valley."""
    low, high = (0.0, np.nextafter(rates[0], 0)) if upper else (-(counts.sum() + 1) / w, 0.0)
    while True:
        s = (low + high) / 2
        inverse = 1 / (rates - s)
        width = float(counts @ inverse**2 + 1 / s**2) ** -0.5
        if high - low < width / 4 or not low < s < high:
            return s, width
        if counts @ inverse - 1 / s > w:
            high = s
        else:
            low = s


def _log_moments(s: Complexes, rates: Floats, counts: Floats) -> Complexes:
    """log M(s)."""
    logs = -special.log1p(-s[:, None] / rates) @ np.floor(counts)
    if counts[-1] % 1:
        logs += _log_half_ratio(rates[-1] - s) - _log_half_ratio(rates[-1:] + 0j).real
    return logs


def _log_half_ratio(z: Complexes) -> Complexes:
    """log(Gamma(z) / Gamma(z + 1/2)); by Stirling's series where the logarithms would cancel."""
    series = -np.log(z) / 2 + 1 / (8 * z) - (1 / z) ** 3 / 192
    return np.where(np.abs(z) > 200, series, special.loggamma(z) - special.loggamma(z + 0.5))
