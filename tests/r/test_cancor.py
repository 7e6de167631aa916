import numpy as np
import pandas as pd
import pytest
from hypothesis import given

import furtado_py as fp
from furtado_py import r
from furtado_py.crosscheck.agreement import relative_error
from tests.canonical_support import related_sets, sets
from tests.support import assert_close, frozen


def assert_fields(ours, theirs):
    for field, value in theirs.items():
        assert_close(ours[field], value)


@pytest.mark.parametrize("name", frozen("canonical")["cancor"])
def test_equals_rs_frozen_output(name):
    case = frozen("canonical")["cancor"][name]
    assert_fields(r.cancor(case["x"], case["y"]), case["centred"])
    assert_fields(r.cancor(case["x"], case["y"], False, [1, 2]), case["uncentred"])


def test_a_deficient_set_equals_rs_frozen_output():
    case = frozen("canonical")["cancor"]["narrow"]
    a, b = np.transpose(case["x"])
    with pytest.warns(fp.FurtadoWarning, match="column 3 is constant and column 2 is collinear"):
        ours = r.cancor(np.column_stack([a, 2 * a, np.full(15, 5), b]), case["y"])
    assert_fields(ours, frozen("canonical")["collinear"])


@given(sets(scaled=True))
def test_equals_live_r_in_any_units(R, pair):
    x, y = pair
    ours, theirs = r.cancor(x, y), R("cancor(x, y)", x=x, y=y)
    assert_close(ours.cor, theirs["cor"])
    for field, values in (("xcoef", x), ("ycoef", y)):
        units = values.std(axis=0)[:, None]
        assert_close(ours[field] * units, theirs[field] * units)


@given(sets())
def test_collinear_columns_are_dropped_as_in_live_r(R, pair):
    x, y = pair
    x = pd.DataFrame(np.column_stack([x[:, 0], 3 * x[:, 0] + 1, x[:, 1:], x.sum(axis=1)]))
    x = x.add_prefix("x")
    with pytest.warns(fp.FurtadoWarning, match="collinear"):
        ours = r.cancor(x, y)
    theirs = R("cancor(x, y)", x=x, y=y)
    assert_fields(ours, theirs)
    assert list(ours.xcoef.index) == list(theirs["xcoef"].index)


@pytest.mark.parametrize(("n", "p", "q"), [(300, 70, 45), (20_000, 5, 3)])
@pytest.mark.parametrize("mixing", [0, 200])
def test_large_inputs_equal_live_r_on_either_route(R, n, p, q, mixing):
    x, y = related_sets(1, n, p, q)
    x[:, 1] += mixing * x[:, 0]
    assert_fields(r.cancor(x, y), R("cancor(x, y)", x=x, y=y))


def test_signs_equal_rs_on_99_percent_of_rounded_data(R):
    rng, agreed = np.random.default_rng(0), 0
    for seed in range(300):
        p, q, n = *rng.integers(1, 6, 2), rng.choice([20, 500])
        x, y = (np.round(values, seed % 3) for values in related_sets(seed, n, p, q))
        ours, theirs = r.cancor(x, y), R("cancor(x, y)", x=x, y=y)
        agreed += max(relative_error(ours[f], theirs[f]) for f in ("xcoef", "ycoef")) < 1e-9
    assert agreed >= 297


def test_prints_as_r_does(R):
    soils = fp.datasets.soils()
    x, y = soils[["Ca", "Mg"]], soils[["SB", "t"]]
    printed = R("capture.output(cancor(x, y))", x=x, y=y)
    assert str(r.cancor(x, y)).strip() == "\n".join(printed).strip()


@pytest.mark.parametrize("n", [30, 70_000])
def test_layout_and_type_do_not_matter_and_inputs_stay(n):
    x, y = (np.round(100 * values) for values in related_sets(2, n, 3, 2))
    expected, before = r.cancor(x, y), x.copy()
    mixed = pd.DataFrame({"a": x[:, 0].astype(int), "b": x[:, 1], "c": x[:, 2].astype("float32")})
    for form in (np.asfortranarray(x), x.astype(np.int32), mixed, mixed.convert_dtypes()):
        assert_close(r.cancor(form, y).xcoef, expected.xcoef)
    assert np.array_equal(x, before)


@pytest.mark.parametrize("n", [30, 3000])
@pytest.mark.parametrize(("cell", "words"), [(np.nan, "is missing"), (-np.inf, "holds -inf")])
@pytest.mark.parametrize("centre", [True, False])
def test_a_bad_cell_is_named(n, cell, words, centre):
    x, y = related_sets(3, n, 2, 2)
    y[17, 1] = cell
    with pytest.raises(fp.InputError, match=f"y, column 2, row 18 {words}"):
        r.cancor(x, y, ycenter=centre)


def test_other_bad_input_is_named():
    x, y = related_sets(3, 10, 2, 2)
    with pytest.raises(fp.InputError, match="x has 10 rows and y has 9"):
        r.cancor(x, y[1:])
    with pytest.raises(fp.InputError, match="x has rank 0"):
        r.cancor(np.ones(10), y)
    with pytest.raises(fp.InputError, match="indexes of x and y disagree"):
        r.cancor(pd.DataFrame(x), pd.DataFrame(y)[::-1])
    with pytest.raises(fp.InputError, match="limit of 10,000"):
        r.cancor(np.zeros((3, 10_000)), np.zeros((3, 1)))
