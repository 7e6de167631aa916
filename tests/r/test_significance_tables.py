"""R's table of tests, line for line."""

import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from furtado_py.r._printing.significance import format_tests


def random_tests(seed, rows):
    rng = np.random.default_rng(seed)
    columns = {
        "Df": rng.integers(1, 30, rows).astype(float),
        "Sum Sq": rng.lognormal(0, 3, rows),
        "F": rng.lognormal(0, 3, rows),
        "Pr(>F)": rng.random(rows) ** rng.choice([1, 3, 10, 100], rows),
    }
    return pd.DataFrame(columns, [f"t{k}" for k in range(rows)])


@given(st.integers(0, 10**6), st.integers(1, 4), st.sampled_from([4, 5]))
def test_layout_of_coefficients(R, seed, rows, digits):
    table = random_tests(seed, rows)
    call = "capture.output(printCoefmat(as.matrix(x), digits, has.Pvalue = TRUE))"
    ours = format_tests(table, digits, together=[0, 1], statistics=[2])
    assert ours.split("\n") == list(R(call, x=table, digits=digits))


@given(st.integers(0, 10**6), st.integers(2, 4))
def test_layout_of_an_anova(R, seed, rows):
    table = random_tests(seed, rows).rename(columns={"F": "F value"})
    table.iloc[-1, 2:] = np.nan
    theirs = R(
        "x[is.na(x)] <- NA; class(x) <- c('anova', 'data.frame'); capture.output(x)", x=table
    )
    assert format_tests(table, statistics=[2], zapped=[0, 1]).split("\n") == list(theirs)
