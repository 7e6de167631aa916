"""Any library's frame gives the plain frame's result, or a clear refusal."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import furtado_py as fp
from tests.support import assert_close

PENGUINS = fp.datasets.penguins().dropna().reset_index(drop=True)
ANSWERS = PENGUINS[["species", "island", "sex"]].astype(str)
SIZES = PENGUINS.select_dtypes(float).set_axis(list("abcd"), axis=1)
TABLE = fp.datasets.commutes().reset_index()


def with_dictionaries(frame):
    table = pa.Table.from_pandas(frame, preserve_index=False)
    coded = [c.dictionary_encode() if "string" in str(c.type) else c for c in table.columns]
    return pa.table(coded, names=table.column_names)


FORMS = {
    "polars": pl.from_pandas,
    "arrow": lambda frame: pa.Table.from_pandas(frame, preserve_index=False),
    "batch": lambda frame: pa.RecordBatch.from_pandas(frame, preserve_index=False),
    "dictionaries": with_dictionaries,
    "arrow in pandas": lambda frame: with_dictionaries(frame).to_pandas(types_mapper=pd.ArrowDtype),
    "records": lambda frame: frame.to_records(index=False),
    "masked records": lambda frame: np.ma.masked_array(frame.to_records(index=False)),
    "columns": lambda frame: frame.to_dict("list"),
    "rows": lambda frame: frame.to_dict("records"),
}
CALLS = {
    "table": (TABLE, lambda x: fp.correspondence(x).inertias),
    "new rows": (TABLE.iloc[:, [0, 5, 4, 3, 2, 1]], fp.correspondence(TABLE).transform),
    "crossed": (ANSWERS, lambda x: fp.correspondence("species", "island", data=x).inertias),
    "answers": (ANSWERS, lambda x: fp.multiple_correspondence(x).inertias),
    "new answers": (ANSWERS.iloc[:, ::-1], fp.multiple_correspondence(ANSWERS).transform),
    "sets": (SIZES, lambda x: fp.canonical_correlation(["a", "b"], ["d"], data=x).correlations),
    "new sets": (
        SIZES[["b", "a"]],
        fp.canonical_correlation(SIZES[["a", "b"]], SIZES[["c", "d"]]).transform,
    ),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("call", CALLS)
def test_each_form_gives_the_same(form, call):
    frame, function = CALLS[call]
    assert_close(function(FORMS[form](frame)), function(frame))


def test_an_enum_keeps_the_order_of_its_levels():
    frame = pl.from_pandas(ANSWERS).cast({"sex": pl.Enum(["male", "female"])})
    assert list(fp.multiple_correspondence(frame).categories.masses["sex"].index) == [
        "male",
        "female",
    ]


def test_a_masked_cell_is_missing():
    cells = ANSWERS.to_numpy(str)
    masked = np.ma.masked_array(cells, cells == "female")
    assert "NA" in fp.multiple_correspondence(masked).categories.masses[2]
    with pytest.raises(fp.InputError, match="column 2, row 1: the count is missing"):
        fp.correspondence(np.ma.masked_equal([[1, 7], [3, 4]], 7))


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (pl.from_pandas(TABLE).lazy(), "lazy"),
        ({"a": [1, 2], "b": [3]}, "not a table"),
        (pl.DataFrame({"a": [[1], [2]], "b": [1, 2], "c": [4, 9]}), "'a'"),
    ],
)
def test_what_is_no_table_is_refused(table, message):
    for function in (fp.correspondence, fp.multiple_correspondence):
        with pytest.raises(fp.InputError, match=message):
            function(table)
