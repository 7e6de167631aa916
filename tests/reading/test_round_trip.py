"""A table saved in any dialect comes back as it was, or is refused: never something else."""

import csv
import re
import warnings

import numpy as np
import pandas as pd
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import furtado_py as fp

CELLS = [
    st.integers(0, 3000),
    st.integers(-9999, 9999).map(lambda n: n / 100),
    st.floats(-1e6, 1e6) | st.just(np.nan),
    st.sampled_from(["sim", "não", "None", "a, b", "x; y", 'the "best"', "São Luís"]),
]


@st.composite
def frames(draw):
    n = draw(st.integers(4, 8))
    kinds = draw(st.lists(st.sampled_from(CELLS), min_size=2, max_size=4))
    names = ["Ca", "pH (água)", "t", "b 2"]
    columns = {names[j]: draw(st.lists(k, min_size=n, max_size=n)) for j, k in enumerate(kinds)}
    return pd.DataFrame(columns).dropna(how="all")


@settings(max_examples=150, suppress_health_check=list(HealthCheck))
@given(
    frame=frames(),
    sep=st.sampled_from(",;\t "),
    decimal=st.sampled_from(".,"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    title=st.sampled_from(["", "Tabela 1, 2016\n\n", "# made up\n"]),
    note=st.sampled_from(["", "Fonte: IBGE\n"]),
)
def test_what_is_read_is_what_was_saved(read, frame, sep, decimal, quoting, title, note):
    text = frame.to_csv(index=False, sep=sep, decimal=decimal, quoting=quoting, na_rep="NaN")
    try:
        with warnings.catch_warnings(action="ignore", category=fp.FurtadoWarning):
            ours = read(title + text + note)
    except fp.InputError as error:
        assert re.search("header=|decimal=|sep=", str(error))
    else:
        ours = ours.reset_index() if ours.index.name else ours
        assert list(ours) == list(frame)
        for name, column in frame.items():
            assert ours[name].fillna(0).tolist() == column.fillna(0).tolist()
