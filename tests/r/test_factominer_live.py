"""CA, MCA and dimdesc against live R: fields, labels, signs and printouts."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from furtado_py import r
from furtado_py.errors import FurtadoWarning
from tests.r.factominer_support import (
    assert_same,
    both,
    data_set,
    distinct_axes,
    in_r,
    lines,
    random_answers,
    random_table,
    without_call,
)

CHILDREN = {"row_sup": range(15, 19), "col_sup": range(6, 9)}
TEA = {"quanti_sup": 19, "quali_sup": range(20, 37)}
POISON = {"quanti_sup": [1, 2], "quali_sup": [3, 4]}
CASES = [
    ("CA", "children", "FactoMineR", CHILDREN),
    ("CA", "children", "FactoMineR", CHILDREN | {"row_w": np.arange(1, 15) / 3, "excl": 2}),
    ("CA", "smoke", "ca", {}),
    ("CA", "author", "ca", {"ncp": np.inf}),
    ("CA", "smoke", "ca", {"row_sup": "SC", "ncp": 2}),
    ("MCA", "tea", "FactoMineR", TEA),
    ("MCA", "tea", "FactoMineR", TEA | {"method": "Burt", "row_w": np.arange(300) % 4 + 0.5}),
    ("MCA", "poison", "FactoMineR", POISON | {"ind_sup": [1, 9], "excl": [3, 1]}),
    ("MCA", "poison", "FactoMineR", POISON | {"excl": ["Vomit_n", "Nausea_y"]}),
    ("MCA", "wg93", "ca", {"quali_sup": [7, 5, 6], "ind_sup": range(1, 30), "ncp": 16}),
]
seeds = st.integers(0, 2**32 - 1)


@pytest.mark.parametrize(("function", "name", "package", "arguments"), CASES)
def test_data_sets(R, function, name, package, arguments):
    X = data_set(R, name, package)
    ours, theirs = both(R, function, X, **arguments)
    assert_same(ours, theirs)
    then = "list(capture.output(print(res)), capture.output(summary(res)))"
    printed, summary = in_r(R, function, X, then, **arguments)
    assert lines(ours) == list(printed)
    assert without_call(lines(r.summary(ours))) == without_call(summary)


@pytest.mark.parametrize(
    "options",
    [
        {"nbelements": np.inf, "ncp": 9},
        {"nbelements": 1, "ncp": 1, "nb_dec": 1},
        {"nbind": 0, "nb_dec": 5, "align_names": False},
        {"nbind": 2, "nbelements": 3, "nb_dec": 0},
    ],
)
def test_options_of_summary(R, options):
    X, arguments = data_set(R, "poison"), POISON | {"ind_sup": [1, 2, 3]}
    listed = ", ".join(f"{name.replace('_', '.')} = {value}" for name, value in options.items())
    then = f"inf <- Inf; False <- FALSE; capture.output(summary(res, {listed}))"
    ours = lines(r.summary(r.MCA(X, **arguments), **options))
    assert without_call(ours) == without_call(in_r(R, "MCA", X, then, **arguments))


@given(seeds, st.integers(3, 12), st.integers(3, 8), st.integers(2, 6), st.booleans())
def test_random_tables(R, seed, rows, columns, ncp, weighted):
    rng = np.random.default_rng(seed)
    X, arguments = random_table(rng, rows + 2, columns + 1), {"ncp": ncp}
    arguments |= {"row_sup": rng.permutation(rows)[:2] + 1, "col_sup": rng.integers(columns) + 1}
    X["q"], arguments["quanti_sup"] = rng.normal(size=len(X)), columns + 2
    if weighted:
        arguments["row_w"] = rng.uniform(0.2, 3, rows)
    else:
        X["g"], arguments["quali_sup"] = np.resize(["y", "n", "Maybe"], len(X)), columns + 3
    ours, theirs = both(R, "CA", X, **arguments)
    assume(distinct_axes(ours))
    assert_same(ours, theirs)


@given(
    seeds,
    st.integers(8, 80),
    st.lists(st.integers(2, 5), min_size=4, max_size=7),
    st.sampled_from([{}, {"method": "Burt"}, {"excl": 2}]),
    st.booleans(),
)
def test_random_answers(R, seed, n, sizes, variant, weighted):
    rng = np.random.default_rng(seed)
    X = random_answers(rng, n, sizes)
    X = pd.concat([X, X[:2]], ignore_index=True).assign(q=rng.normal(size=n + 2))
    arguments = {"ncp": 2, "ind_sup": [n + 1, n + 2], "quali_sup": len(sizes), "quanti_sup": "q"}
    arguments |= variant | ({"row_w": rng.uniform(0.5, 3, n)} if weighted else {})
    ours, theirs = both(R, "MCA", X, **arguments)
    assume(distinct_axes(ours) and abs(ours.svd.V.T @ np.sqrt(ours.call.marge_col)).min() > 1e-6)
    assert_same(ours, theirs)


@pytest.mark.parametrize("shape", [(7, 2), (2, 7), (2, 2), (6, 4), (4, 4), (30, 27)])
def test_a_single_axis_has_the_sign_of_r(R, shape):
    rng = np.random.default_rng(1)
    for _ in range(8):
        assert_same(*both(R, "CA", random_table(rng, *shape), ncp=1))


@pytest.mark.parametrize("excl", [1, 3])
def test_a_single_axis_with_excl(R, excl):
    rng = np.random.default_rng(1)
    for _ in range(8):
        assert_same(*both(R, "CA", random_table(rng, 9, 5), ncp=1, excl=excl))


def test_a_single_axis_of_tea(R):
    """The sign of MCA's only axis is not defined: a last bit of a weight turns it, in R too.

    So R's result is turned to ours as a whole, and every field must then agree.
    """
    ours, theirs = both(R, "MCA", data_set(R, "tea").iloc[:, :18], ncp=1)
    sign = np.sign(np.vdot(ours.var.coord, theirs["var"]["coord"]))
    for path in ["var coord", "var v.test", "ind coord", "svd U", "svd V"]:
        part, field = path.split()
        theirs[part][field] = theirs[part][field] * sign
    assert_same(ours, theirs)


@pytest.mark.parametrize("quali_sup", [None, 3, [3, 2]])
@pytest.mark.parametrize("missing", [None, "B", "C"])
@pytest.mark.parametrize(
    "levels",
    [["y", "n"], ["Y", "k", "N"], ["z", "a"], ["2", "10", "1"], ["é", "Z", "f"], [True, False]],
)
def test_names_and_order_of_categories(R, levels, missing, quali_sup):
    rng = np.random.default_rng(0)
    every = {"A": ["b", "a"], "B": ["e", "d", "c"], "C": levels, "D": ["w", "u", "v"]}
    X = pd.DataFrame({k: pd.Categorical(rng.choice(v, 40), v) for k, v in every.items()})
    if missing:
        X.loc[:3, missing] = None
    in_r_words = X.assign(C=X["C"].cat.rename_categories({True: "TRUE", False: "FALSE"}))
    theirs = in_r(R, "MCA", in_r_words, ncp=2, quali_sup=quali_sup)
    assert_same(r.MCA(X, ncp=2, quali_sup=quali_sup), theirs)


def test_missing_numbers_take_the_mean_of_all_rows(R):
    X = data_set(R, "poison").astype({"Age": float})
    X.iloc[[0, 5, 6], 0] = np.nan
    assert_same(*both(R, "MCA", X, ind_sup=[1, 2], row_w=np.arange(1, 54), **POISON))


def test_an_array_gets_the_labels_of_r(R):
    assert_same(*both(R, "CA", random_table(np.random.default_rng(0), 5, 4).to_numpy()))


def test_empty_rows_and_columns_are_left_out(R):
    X = random_table(np.random.default_rng(0), 6, 5)
    X.loc["r1"] = X["c3"] = 0
    with pytest.warns(FurtadoWarning) as caught:
        ours, theirs = both(R, "CA", X)
    assert ["'r1'" in str(caught[0].message), "'c3'" in str(caught[1].message)] == [True, True]
    assert_same(ours, theirs)


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("tea", TEA | {"ind_sup": [3, 4]}),
        ("poison", POISON | {"method": "Burt"}),
        ("hobbies", {"quali_sup": range(19, 23), "quanti_sup": 23, "ncp": 2}),
    ],
)
def test_dimdesc_of_mca(R, name, arguments):
    X = data_set(R, name)
    then = "d <- FactoMineR::dimdesc(res, 1:2); list(d[1:2], capture.output(print(d)))"
    theirs, printed = in_r(R, "MCA", X, then, **arguments)
    ours = r.dimdesc(r.MCA(X, **arguments), [1, 2])
    assert_same(ours, theirs)
    assert lines(ours) == list(printed)
    for table in theirs["Dim 1"]:  # each p-value against its own size
        np.testing.assert_allclose(ours[1][table], theirs["Dim 1"][table], rtol=1e-9)


def test_dimdesc_of_ca(R):
    X = data_set(R, "children").iloc[:14, :5].assign(q=np.sin(range(14)), g=list("abcabcabcabcaa"))
    arguments = {"quanti_sup": 6, "quali_sup": 7}
    then = "d <- FactoMineR::dimdesc(res, proba = 0.7); list(d, capture.output(print(unclass(d))))"
    theirs, printed = in_r(R, "CA", X, then, **arguments)
    ours = r.dimdesc(r.CA(X, **arguments), proba=0.7)
    assert_same(ours, theirs)
    assert lines(ours) == list(printed)
