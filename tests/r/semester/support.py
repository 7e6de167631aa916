"""Our results against live R's: every field, every sign, and the printout."""

import difflib

import numpy as np
import pandas as pd
from hypothesis import strategies as st

from furtado_py.crosscheck.calls import check_call
from furtado_py.r.twins import TWINS

ROWS = {twin.name: twin for twin in TWINS}


def agreed(R, name, arguments, options, source, *, origin=None, printed=True, **variables):
    """Our result, once it has been held against the value of R's source."""
    value, lines = R(f"v <- {{{source}}}; list(v, capture.output(print(v)))", **variables)
    ours, check = check_call(ROWS[name], arguments, options, value, origin=ROWS.get(origin))
    assert check.passed, str(check)
    # lda decomposes a matrix with a null axis, whose noise can turn the axes next to it.
    assert not [axis for axis in check.flipped if axis <= 2 or "lda" not in (name, origin)]
    if printed:
        difference = list(difflib.unified_diff(list(lines), repr(ours).split("\n")))
        assert not difference, "\n".join(difference)
    return ours


@st.composite
def tables(draw, least_columns=2, most_columns=7):
    """Correlated columns in mixed units, with a group in the column g."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32 - 1)))
    width, groups = draw(st.integers(least_columns, most_columns)), draw(st.integers(2, 4))
    count = groups * (width + 4) + draw(st.sampled_from([0, 7, 60, 900]))
    codes = np.arange(count) % groups
    values = rng.normal(size=(count, width)) @ (np.eye(width) + rng.normal(size=(width, width)) / 4)
    values += rng.normal(size=(groups, width))[codes]
    values = (values + rng.normal(size=width) * 5) * 10 ** rng.uniform(-1, 1, width)
    frame = pd.DataFrame(values, columns=[f"x{j}" for j in range(width)])
    return frame.assign(g=pd.Categorical.from_codes(codes, list("abcd")[:groups]))
