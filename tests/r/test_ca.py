import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from furtado_py import datasets, r
from furtado_py.errors import DiffersFromR, FurtadoWarning, InputError
from furtado_py.r._ca.abbreviation import abbreviate
from tests.r.ca_support import (
    assert_same,
    assert_same_summary,
    in_r,
    lines,
    printed,
    random_table,
    signs_against,
    with_warnings,
)
from tests.support import assert_close, frozen

SCALINGS = [
    "standard",
    "principal",
    "symmetric",
    "rowprincipal",
    "colprincipal",
    "symbiplot",
    "rowgab",
    "colgab",
    "rowgreen",
    "colgreen",
]


@pytest.fixture
def counts():
    record = frozen("ca")
    return pd.DataFrame(record["counts"], record["rownames"], record["colnames"])


@pytest.mark.parametrize(
    ("source", "options"),
    [
        ("ca::smoke", {}),
        ("ca::smoke", {"nd": 3}),
        ("ca::smoke", {"nd": 7}),
        ("ca::smoke", {"supcol": 1}),
        ("ca::smoke", {"suprow": [4, 2]}),
        ("ca::smoke", {"suprow": 2, "supcol": 1}),
        ("ca::smoke", {"subsetcol": [4, 2, 3]}),
        ("ca::smoke", {"subsetrow": [1, 3, 4], "suprow": 2}),
        ("ca::author", {}),
        ("ca::author", {"subsetcol": [1, 5, 9, 15, 21]}),
        ("ca::author", {"subsetrow": [-1, -2], "subsetcol": [1, 5, 9, 15, 21]}),
        ("unclass(margin.table(HairEyeColor, 1:2))", {}),
        ("as.matrix(FactoMineR_children)", {"suprow": [15, 16, 17, 18], "supcol": [6, 7, 8]}),
    ],
)
def test_the_data_sets_of_r(R, source, options):
    R("data(children, package = 'FactoMineR'); FactoMineR_children <<- children; NULL")
    table = R(source)
    fit, theirs = r.ca(table, **options), in_r(R, "ca", table, **options)
    assert_same(fit, theirs, signed=2)
    assert lines(fit) == printed(R, "fit")
    assert_same_summary(fit, printed(R, "summary(fit)"))


@given(st.integers(0, 2**32), st.integers(5, 14), st.integers(5, 14), st.data())
def test_random_tables(R, seed, n_rows, n_columns, data):
    table = random_table(seed, (n_rows, n_columns))
    choices = [
        {},
        {"suprow": [n_rows, 2]},
        {"supcol": 3, "suprow": 1},
        {"subsetrow": [4, 1, 2], "subsetcol": [1, 2, 3, 5]},
        {"subsetcol": [1, 2, 5], "supcol": 4},
    ]
    assert_same_unless_rounding_signs_it(R, table, data.draw(st.sampled_from(choices)))


def test_a_table_whose_second_axis_rounding_signs(R):
    assert_same_unless_rounding_signs_it(R, random_table(1394854, (5, 11)), {})


def assert_same_unless_rounding_signs_it(R, table, options):
    """An axis may be flipped only if R flips it too, for the same counts in another unit."""
    fit, theirs = r.ca(table, **options), in_r(R, "ca", table, **options)
    assert_same(fit, theirs, signed=0)
    if (signs_against(fit, theirs)[:2] == 1).all():
        assert lines(fit) == printed(R, "fit")
        assert_same_summary(fit, printed(R, "summary(fit)"))
    else:
        rescaled = (in_r(R, "ca", table / unit, **options) for unit in range(3, 400, 2))
        assert any((signs_against(fit, other)[:2] == 1).all() for other in rescaled)


def test_signs_on_the_first_two_axes(R):
    shapes = np.random.default_rng(1).integers(3, 16, (200, 2))
    tables = [random_table(seed, shape) for seed, shape in enumerate(shapes)]
    tables += [random_table(0, (900, 40)), random_table(0, (40, 900))]
    same = [(signs_against(r.ca(t), in_r(R, "ca", t))[:2] == 1).all() for t in tables]
    assert np.mean(same) >= 0.98
    assert same[-2:] == [True, True]


@pytest.mark.parametrize(
    ("case", "options"),
    [
        ("plain", {}),
        ("supplementary", {"suprow": ["North court", "Islands"], "supcol": "soybeans"}),
        ("subset", {"subsetrow": [1, 3, 4, 6], "subsetcol": range(2, 6)}),
    ],
)
def test_frozen(counts, case, options):
    fit, theirs = r.ca(counts, **options), frozen("ca")["ca"][case]
    assert_same(fit, theirs["fields"], signed=2)
    assert lines(fit) == theirs["print"]
    assert_same_summary(fit, theirs["summary"])


@pytest.mark.parametrize("nd", [None, 1, 2])
def test_a_table_without_names(R, counts, nd):
    fit = r.ca(counts.to_numpy(), nd)
    theirs = in_r(R, "ca", counts.to_numpy(), nd=nd)
    assert fit.rownames is None
    assert_same(fit, theirs, signed=2)
    assert lines(fit) == printed(R, "fit")


@pytest.mark.parametrize("left_out", ["scree", "rows", "columns"])
def test_parts_of_the_summary(R, counts, left_out):
    in_r(R, "ca", counts)
    source = f"summary(fit, {left_out} = FALSE)"
    summary = r.summary(r.ca(counts), **{left_out: False})
    assert lines(summary) == printed(R, source)
    for name, theirs in R(f"unclass({source})").items():
        assert (summary[name] is None) == (theirs is None) == (name == left_out)
        if theirs is not None:
            assert list(summary[name].columns) == list(theirs.columns)
            assert_close(summary[name].iloc[:, 1:], theirs.iloc[:, 1:])


@given(st.lists(st.text("aeibsyXY -._1ãçéâÁñ", min_size=1, max_size=9), min_size=1, max_size=4))
def test_abbreviations(R, names):
    names += [names[0] + "s", names[0] + "es"]
    table = random_table(0, (len(names), 3)).to_numpy()
    source = "dimnames(x) <- list(names, 1:3); summary(ca::ca(x))$rows$name"
    assert abbreviate(names) == list(R(source, x=table, names=np.array(names)))


@pytest.mark.parametrize("total", [80, 400, 640, 2000])
def test_masses_that_end_in_five(R, total):
    for seed in range(5):
        table = random_table(0, (6, 4))
        table[:] = (
            np.random.default_rng(seed).multinomial(total - 24, [1 / 24] * 24).reshape(6, 4) + 1
        )
        in_r(R, "ca", table)
        assert lines(r.ca(table)) == printed(R, "fit")
        assert_same_summary(r.ca(table), printed(R, "summary(fit)"))


def test_a_formula(R):
    data = R("ca::wg93")
    assert_same(r.ca("~ A + edu", data=data), R("unclass(ca::ca(~ A + edu, ca::wg93))"), signed=2)


@pytest.mark.parametrize("scaling", SCALINGS)
def test_cacoord(R, counts, scaling):
    in_r(R, "ca", counts, suprow=2)
    ours = r.cacoord(r.ca(counts, suprow=2), scaling, dim=[2, 1])
    for side, theirs in R("ca::cacoord(fit, type, dim = 2:1)", type=scaling).items():
        pd.testing.assert_frame_equal(
            ours[side], theirs, rtol=1e-10, atol=0, check_index_type=False, check_column_type=False
        )


@pytest.mark.parametrize("rows", [None, True, False])
@pytest.mark.parametrize("cols", [None, True, False])
def test_cacoord_picks_sides_as_r_does(R, counts, rows, cols):
    in_r(R, "ca", counts)
    flags = ", ".join("NA" if flag is None else str(flag).upper() for flag in (rows, cols))
    theirs, ours = R(f"ca::cacoord(fit, 'prin', 1:2, {flags})"), r.ca(counts)
    ours = r.cacoord(ours, "prin", [1, 2], rows, cols)
    if isinstance(theirs, dict):
        assert lines(ours) == printed(R, f"ca::cacoord(fit, 'prin', 1:2, {flags})")
    else:
        assert_close(ours, theirs)


def test_cacoord_frozen(counts):
    ours = r.cacoord(r.ca(counts), "rowgreen", dim=[1, 2])
    for side, theirs in frozen("ca")["cacoord"].items():
        assert_close(ours[side], theirs)


def test_every_container_gives_the_same(counts):
    expected = r.ca(counts).rowcoord.iloc[:, :2]
    values = counts.to_numpy()
    for table in (values.tolist(), np.asfortranarray(values), sparse.csr_array(values)):
        assert_close(r.ca(table, nd=2).rowcoord, expected)


def test_the_result_is_its_own(counts):
    table = counts.to_numpy(dtype=float, copy=True)
    table[0, 0] = np.nan
    with_corner = r.ca(table, suprow=1, supcol=1)
    assert np.isnan(table[0, 0])
    table[0, 0] = counts.iloc[0, 0]
    fit = r.ca(table)
    table[:] = 1
    assert_close(fit.N, counts)
    assert lines(pickle.loads(pickle.dumps(with_corner))) == lines(with_corner)


def test_totals_are_kept_with_a_warning():
    table = datasets.commutes().T
    table["Total"] = table.sum(axis=1)
    with pytest.warns(FurtadoWarning, match="column 'Total' holds the table's totals"):
        assert r.ca(table).colnames[-1] == "Total"
    assert not with_warnings(r.ca, table, supcol="Total")[1]


def test_a_table_without_axes_prints():
    with pytest.warns(DiffersFromR):
        fit = r.ca(np.outer([1, 2, 3], [4, 5, 6]), suprow=1)
    assert fit.rowcoord.shape == (3, 0)
    assert "None: the profiles are all alike" in repr(fit)
    assert "None: the profiles are all alike" in repr(r.summary(fit))


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        ([[1, 2], [1, np.nan], [2, 1]], {"suprow": 2}, "column 2, row 2: the count is missing"),
        ([[1, 2], [2, 1]], {"suprow": 0}, "position 0"),
        ([[1, 2], [2, 1]], {"suprow": [1, 2]}, "nothing to analyse"),
        ([[1, 2], [2, 1]], {"nd": 0}, "nd must be"),
        ([[1, 2], [2, 1]], {"data": pd.DataFrame()}, "goes with a formula"),
        ("a ~ b", {"data": pd.DataFrame()}, "A formula has the form"),
        (np.ones((2, 2, 2)), {}, r"shape \(2, 2, 2\)"),
        (sparse.eye_array(200_000, 20_000), {}, "past its limit"),
    ],
)
def test_refusals(table, options, message):
    with pytest.raises(InputError, match=message):
        r.ca(table, **options)


def test_an_empty_supplementary_row_has_no_place(R):
    table = datasets.commutes()
    table.iloc[2] = 0
    ours = r.ca(table, suprow=3)
    theirs = R("ca::ca(as.matrix(x), suprow = 3)[c('rowcoord', 'rowdist')]", x=table)
    assert np.isnan(ours.rowdist[2]) and ours.rowcoord.iloc[2].isna().all()
    assert_close(ours.rowcoord, theirs["rowcoord"])
    assert_close(ours.rowdist, theirs["rowdist"])
    for shown, call in [(ours, "print(f)"), (r.summary(ours), "print(summary(f))")]:
        source = f"f <- ca::ca(as.matrix(x), suprow = 3); capture.output({call})"
        # Here one value stands for both of R's, NA and NaN.
        assert str(shown).split() == " ".join(R(source, x=table)).replace("NaN", "NA").split()


def test_summaries_take_positional_arguments():
    table = datasets.commutes()
    assert r.summary(r.ca(table), False).scree is None
    for res in (r.CA(table), r.MCA(datasets.penguins()[["species", "island"]])):
        assert str(r.summary(res, 2, 4)) == str(r.summary(res, nb_dec=2, nbelements=4))
