"""Seeded inputs with structure in them, and means away from zero."""

import numpy as np
import pandas as pd


def sets(n, p, q=None, condition=None):
    rng, q = np.random.default_rng(n + p), q or p
    x = rng.standard_normal((n, p))
    y = rng.standard_normal((n, q)) + x @ rng.standard_normal((p, q)) / np.sqrt(p)
    if condition:
        for values in (x, y):
            left, _, right = np.linalg.svd(rng.standard_normal((values.shape[1],) * 2))
            values[:] = values @ (left * np.geomspace(1, 1 / condition, len(left))) @ right
    return x + rng.uniform(1, 9, p), y + rng.uniform(1, 9, q)


def frames(n, p):
    x, y = sets(n, p)
    return pd.DataFrame(x).add_prefix("x"), pd.DataFrame(y).add_prefix("y")


def table(height, width):
    rng = np.random.default_rng(height)
    rows, columns = rng.standard_normal((height, 3)), rng.standard_normal((3, width))
    counts = rng.poisson(5 * np.exp((rows * [0.3, 0.2, 0.1]) @ columns))
    return pd.DataFrame(counts + 0.0).add_prefix("c").add_prefix("r", axis=0)


def sparse_table(height, width, total):
    """Rows draw most of their counts from the columns of their own topic, of eight."""
    from scipy import sparse

    rng = np.random.default_rng(height)
    rows = np.arange(total) % height
    own = rng.random(total) < np.linspace(0.55, 0.9, 8)[rows % 8]
    columns = rng.integers(width, size=total)
    columns = np.where(own, columns // 8 * 8 + rows % 8, columns)
    return sparse.csr_array((np.ones(total), (rows, columns)), shape=(height, width))


def answers(n, variables, text=False):
    rng, levels = np.random.default_rng(n), ["never", "rarely", "sometimes", "often", "always"]
    trait = rng.standard_normal(n)
    codes = [
        np.digitize(trait + rng.standard_normal(n), [-1.2, -0.4, 0.4, 1.2])
        for _ in range(variables)
    ]
    frame = pd.DataFrame(
        {f"q{j}": pd.Categorical.from_codes(c, levels) for j, c in enumerate(codes)}
    )
    return frame.astype(str) if text else frame
