import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import furtado_py as fp
from tests.correspondence_support import random_table
from tests.support import assert_close

TABLE = random_table(4, 4, 3)
CLEAN = fp.correspondence(TABLE)
LONG = TABLE.rename_axis("a").reset_index().melt("a", var_name="b", value_name="n")
PEOPLE = LONG.loc[LONG.index.repeat(LONG["n"]), ["a", "b"]].reset_index(drop=True)


def assert_clean(fit):
    for ours, clean in [(fit.rows, CLEAN.rows), (fit.columns, CLEAN.columns)]:
        assert ours.principal.index.tolist() == clean.principal.index.tolist()
        assert_close(ours.principal, clean.principal)
    assert fit.n == CLEAN.n


def with_cell(value):
    table = TABLE.astype(object if isinstance(value, str) else float)
    table.loc["r2", "c1"] = value
    return table


@pytest.mark.parametrize(
    "fit",
    [
        lambda: fp.correspondence("a", "b", data=PEOPLE),
        lambda: fp.correspondence("a", "b", data=PEOPLE, n_axes=2),
        lambda: fp.correspondence(PEOPLE),
        lambda: fp.correspondence(PEOPLE["a"], PEOPLE["b"][::-1]),
        lambda: fp.correspondence(list(PEOPLE["a"]), PEOPLE["b"].to_numpy()),
        lambda: fp.correspondence("a", "b", data=LONG, counts="n"),
        lambda: fp.correspondence(LONG, counts="n"),
        lambda: fp.correspondence(LONG["a"], LONG["b"], counts=LONG["n"]),
        lambda: fp.correspondence(TABLE.reset_index()),
        lambda: fp.correspondence(TABLE.astype("Int64"), 5),
        lambda: fp.correspondence(TABLE.astype(pd.SparseDtype(int, 0))),
    ],
)
def test_every_form_of_a_table_gives_the_same(fit):
    assert_clean(fit())


def test_a_missing_value_is_a_level_and_an_unused_one_is_named():
    people = PEOPLE.astype({"a": pd.CategoricalDtype([*TABLE.index, "nobody"])})
    people.loc[people["b"] == "c2", "b"] = None
    with pytest.warns(fp.FurtadoWarning, match="Empty rows are left out: 'nobody'"):
        fit = fp.correspondence("a", "b", data=people)
    assert fit.table.columns.tolist() == ["c0", "c1", "NA"]
    assert_close(fit.table, TABLE)


def test_two_variables_with_many_levels_make_a_sparse_table():
    rng = np.random.default_rng(0)
    rows = np.tile(np.arange(4000), 8)
    fit = fp.correspondence(rows, rng.permutation(rows), n_axes=1)
    assert sparse.issparse(fit.table) and fit.table.shape == (4000, 4000) and fit.n == len(rows)


@pytest.mark.parametrize("name", ["Total", "All", "TOTAL GERAL", "Soma", "Sum", "row_total"])
def test_totals_are_left_out(name):
    table = TABLE.assign(**{name: TABLE.sum(axis=1)})
    table = pd.concat([table.sum().to_frame(name).T, table])
    with pytest.warns(fp.FurtadoWarning, match="of totals is left out") as caught:
        fit = fp.correspondence(table)
    assert len(caught) == 2 and caught[0].filename == __file__
    assert_clean(fit)
    assert fit.left_out == {"total_rows": (name,), "total_columns": (name,)}
    assert f"Uma linha de totais foi excluída: '{name}'." in fit.summary("pt").notes


@pytest.mark.parametrize("counted", [True, False])
def test_totals_may_count_a_supplementary_row_or_not(counted):
    table = TABLE.copy()
    table.loc["extra"] = [300, 100, 200]
    table.loc["Total"] = (table if counted else TABLE).sum()
    with pytest.warns(fp.FurtadoWarning, match="row of totals"):
        assert_clean(fp.correspondence(table, supplementary_rows="extra"))


def test_a_total_is_known_by_its_sums_and_only_suspected_by_its_name():
    table = pd.concat([TABLE, TABLE.sum().to_frame("big").T])
    with pytest.warns(fp.FurtadoWarning, match="totals is left out: 'big'"):
        assert_clean(fp.correspondence(table))
    table.loc["big"] += 3
    assert len(fp.correspondence(table).rows) == 5
    with pytest.raises(fp.InputError, match=r"'Total' looks like a sum.*summary_rows=False"):
        fp.correspondence(table.rename({"big": "Total"}))


def test_empty_rows_and_columns_are_named_and_left_out():
    table = TABLE.reindex(["none", *TABLE.index, "extra"], columns=[*TABLE, "nil"], fill_value=0)
    table.loc["extra", "nil"] = 3
    with pytest.warns(fp.FurtadoWarning, match="Empty"):
        fit = fp.correspondence(table, supplementary_rows=["extra"])
    assert_clean(fit)
    assert fit.left_out == {"empty_rows": ("none", "extra"), "empty_columns": ("nil",)}
    with pytest.warns(fp.FurtadoWarning, match="no counts for 'nil'"):
        assert_close(fit.transform(TABLE.assign(nil=1)), CLEAN.rows.principal)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fp.correspondence(with_cell(-2)), r"'c1', row 'r2'.* negative \(-2\)"),
        (lambda: fp.correspondence(with_cell(np.nan)), "'c1', row 'r2'.* missing"),
        (lambda: fp.correspondence(with_cell(np.inf)), "'c1', row 'r2'.* too large"),
        (lambda: fp.correspondence(with_cell("n/a")), "'c1', row 'r2'.*'n/a'"),
        (lambda: fp.correspondence(pd.DataFrame({"a": ["1,5", "2"], "b": [1, 2]})), "'1,5'"),
        (lambda: fp.correspondence(sparse.csr_array([[1, 0], [2, -1]])), "column 2, row 2"),
        (lambda: fp.correspondence(LONG.assign(n=-LONG["n"]), counts="n"), "row 1.* negative"),
        (lambda: fp.correspondence(np.zeros((2, 2))), "every active cell is zero"),
        (lambda: fp.correspondence(sparse.csr_array((2, 2))), "every active cell is zero"),
        (lambda: fp.correspondence(np.ones((2, 2, 2))), "shape"),
        (lambda: fp.correspondence(pd.DataFrame()), "empty"),
        (lambda: fp.correspondence("table.csv"), "read_table"),
        (lambda: fp.correspondence("a", "b"), "data="),
        (lambda: fp.correspondence("a", "z", data=LONG), "no column 'z'"),
        (lambda: fp.correspondence([1, 2], [1, 2, 3]), "3 values for 2 rows"),
        (lambda: fp.correspondence(TABLE, 0), "n_axes"),
        (lambda: fp.correspondence(TABLE, n_axes=1.5), "n_axes"),
        (lambda: fp.correspondence(TABLE, supplementary_rows=[1]), "takes labels.* no 1"),
        (lambda: fp.correspondence(TABLE, supplementary_columns=TABLE.columns), "Every column"),
        (lambda: fp.correspondence(sparse.eye_array(20_000)), "n_axes=5"),
        (lambda: fp.correspondence(sparse.eye_array(200_000), 1000), "Ask for fewer"),
        (lambda: fp.correspondence(np.broadcast_to(1, (10**5, 10**5))), "past the limit"),
        (lambda: CLEAN.reconstruct(3), "from 0 to 2"),
        (lambda: CLEAN.transform(TABLE.assign(new=1)), "'new', which the fitted table"),
        (lambda: CLEAN.transform(TABLE[["c0", "c1"]]), "lacks the counts of 'c2'"),
        (lambda: CLEAN.transform([[1, 2]]), "2 counts in each profile"),
        (lambda: CLEAN.transform(with_cell(-1)), "new, column 'c1', row 'r2'"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(fp.InputError, match=message):
        call()


def test_transform_matches_by_label_or_by_position():
    first = CLEAN.rows.principal.iloc[:1]
    row = TABLE.iloc[0]
    for new in [
        row[::-1],
        row.to_numpy(),
        list(row),
        sparse.csr_array([row]),
        TABLE.iloc[:1, ::-1],
    ]:
        assert_close(CLEAN.transform(new), first)
    with pytest.warns(fp.FurtadoWarning, match="get NaN: 2"):
        placed = CLEAN.transform([list(row), [0, 0, 0]])
    assert_close(placed, np.vstack([first, [np.nan, np.nan]]))


def test_repeated_sparse_cells_add_up_without_overflow_or_change_to_the_input():
    cells = np.array([200, 200, 9, 7, 100], np.uint8), ([0, 0, 0, 1, 1], [0, 0, 1, 0, 1])
    table = sparse.coo_array(cells)
    assert_close(fp.correspondence(table).table.toarray(), [[400, 9], [7, 100]])
    assert table.nnz == 5
