"""An error in any field of R's saved results, by any route, does not pass."""

import numpy as np
import pandas as pd
import pytest

import furtado_py as fp
from furtado_py import r
from furtado_py.crosscheck import check, compare
from furtado_py.crosscheck.calls import check_call
from furtado_py.crosscheck.table import ANALYSES
from furtado_py.r.twins import TWINS
from furtado_py.reading.r_files import read_r_objects
from tests.crosscheck.inputs import ANSWERS, COUNTS, ERRORS, SAVED, WORKSPACE, X, Y, planted

OBJECTS = read_r_objects(WORKSPACE)
(CANCOR,) = read_r_objects(SAVED / "cancor.rds").values()
CASES = {
    "cancor": (CANCOR, (X, Y), {}),
    "cc": (r.cc(X, Y), (X, Y), {}),
    "ca": (OBJECTS["ca_supplementary"], (COUNTS,), {"nd": 2, "suprow": 2, "supcol": 5}),
    "CA": (r.CA(COUNTS, row_sup=1), (COUNTS,), {"row_sup": 1}),
    "mjca": (OBJECTS["mjca"], (ANSWERS,), {}),
    "MCA": (OBJECTS["MCA_burt"], (ANSWERS,), {"method": "Burt"}),
}
FITS = {
    "cancor": fp.canonical_correlation(X, Y),
    "cc": fp.canonical_correlation(X, Y),
    "ca": fp.correspondence(COUNTS, supplementary_rows=["site 2"], supplementary_columns=["z"]),
    "CA": fp.correspondence(COUNTS, supplementary_rows=["site 1"]),
    "mjca": fp.multiple_correspondence(ANSWERS, "greenacre"),
    "MCA": fp.multiple_correspondence(ANSWERS, "burt"),
}
NOT_COMPARED = {"call", "rowdist", "rowinertia", "names$Xnames", "names$Ynames", "names$ind.names"}


def route(name, function):
    _, data, options = CASES[function]
    twin = ANALYSES[function]
    ours = getattr(r, function)(*data, **options)
    return {
        "saved": lambda theirs: check(twin.analysis, *data, saved=theirs, arbiter=False),
        "call": lambda theirs: check_call(twin, data, options, theirs, arbiter=False).check,
        "twin": lambda theirs: compare(ours, theirs),
        "fit": lambda theirs: compare(FITS[function], theirs),
    }[name]


@pytest.mark.parametrize("function", CASES)
@pytest.mark.parametrize("name", ["saved", "call", "twin", "fit"])
@pytest.mark.filterwarnings("ignore::furtado_py.FurtadoWarning")
def test_no_planted_error_passes(name, function):
    checked, theirs = route(name, function), CASES[function][0]
    right = checked(theirs)
    assert right.passed and set(right.not_compared) <= NOT_COMPARED, right
    # mjca's nd is an option that changes nothing else, so any value is right.
    fields = [row.field for row in right.findings if (function, row.field) != ("mjca", "nd")]
    # The routes share their comparison, so each takes every other error.
    chosen = list(ERRORS)[name in ("call", "fit") :: 2]
    for field, error in ((field, error) for field in fields for error in chosen):
        if (wrong := planted(theirs, field, error)) is None:
            continue
        try:
            found = checked(wrong)
        except fp.InputError:  # such as an nd of NaN, among the options that the result records
            continue
        assert not found.explained, (field, error)


@pytest.mark.parametrize("names", [["xcoef"], ["ycoef"]])
def test_one_set_alone_may_not_be_rescaled(names):
    theirs = dict(CASES["cancor"][0])
    theirs |= {name: theirs[name] * np.sqrt(30 / 29) for name in names}
    for name in ("saved", "fit"):
        assert not route(name, "cancor")(theirs).passed


def test_an_eigenvalue_is_not_measured_against_the_percentages():
    fit = r.CA(COUNTS)
    eig = fit.eig.copy()
    eig.iloc[0, 0] += 1e-7
    assert compare(fit, {**fit._items(), "eig": eig}).different == ("eig",)


def test_a_small_p_value_is_measured_against_itself():
    ours = r.p_asym([0.7, 0.2], 40, 2, 3)
    assert not compare(ours, {**ours._items(), "p.value": ours.p_value * [1.0001, 1]})


@pytest.mark.parametrize("function", ["ca", "CA"])
def test_a_result_of_fewer_rows_fails_and_says_which(function):
    theirs = getattr(r, function)(COUNTS[:5])._items()
    if function == "CA":
        theirs["call"] = theirs["call"]._items() | {"Xtot": COUNTS[:5]}
    found = check("ca", COUNTS, saved=theirs)
    assert found.different == ("input",) and "without 'site 6'" in str(found)
    assert not compare(fp.correspondence(COUNTS), theirs).passed


@pytest.mark.parametrize("change", [lambda sv: 0 * sv + 42, lambda sv: np.append(sv, 0.01)])
def test_a_fault_excuses_only_the_value_that_it_predicts(R, change):
    options = {"lambda_": "indicator", "subsetcat": [*range(2, 12)]}
    theirs = R("ca::mjca(x, lambda = 'indicator', subsetcat = 2:11)", x=ANSWERS.astype("category"))
    right = check_call(ANALYSES["mjca"], (ANSWERS,), options, theirs).check
    assert right.explained and "mjca-subset-inertias" in right.fault_names
    theirs["sv"] = change(theirs["sv"])
    wrong = check_call(ANALYSES["mjca"], (ANSWERS,), options, theirs).check
    assert [row.field for row in wrong.findings if row.failed and not row.faults] == ["sv"]


MATRIX = pd.DataFrame([[1.5, -2.0], [0.25, 4.0], [3.0, 1.0]], list("abc"), list("uv"))
FRAME = MATRIX.assign(group=pd.Categorical(list("xyx")))


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (2, np.array([2.0])),
        ([1.5, np.nan], np.array([1.5, np.nan])),
        (MATRIX, MATRIX.to_numpy()),
        (MATRIX, MATRIX.iloc[::-1]),
        (FRAME, FRAME.astype({"group": str})),
        (np.array([[1, 1e-17]] * 2), np.array([[1, -3e-16]] * 2)),
        ({"a": 1.0, "b": [MATRIX, "text"]}, {"a": np.ones(1), "b": [MATRIX, np.array(["text"])]}),
        (np.array([1 + 2j, 1 - 2j]), np.array([1 + 2j, 1 - 2j])),
    ],
)
def test_any_kind_of_value_is_compared(ours, theirs):
    assert compare(ours, theirs, strict=True).verdict == "identical"


@pytest.mark.parametrize(
    ("ours", "theirs", "verdict"),
    [
        (0.5, -0.5, "same up to sign"),
        (0.5, 0.25, "different"),
        (MATRIX, MATRIX * [1, -1], "same up to sign"),
        (MATRIX, MATRIX * 12**0.5, "same up to a known scaling"),
        (MATRIX, MATRIX.iloc[:2], "different"),
        (MATRIX, MATRIX.set_axis(list("bac")), "different"),
        (MATRIX, MATRIX * np.nan, "different"),
        (MATRIX * [1e9, 1], MATRIX * [1e9, 1] + [0, 1e-3], "different"),
        (FRAME, FRAME.assign(group=list("xyy")), "different"),
        (FRAME, FRAME.assign(u=FRAME["u"] + 1e-6), "different"),
        (np.array([1 + 2j]), np.array([1 + 3j]), "different"),
        (1.0, None, "different"),
        (np.full((2, 2), 1e-17), np.full((2, 2), -3e-16), "nothing compared"),
        (MATRIX, {"u": MATRIX["u"]}, "nothing compared"),
        ({"a": None}, {"a": None}, "nothing compared"),
    ],
)
def test_a_bare_value_fails_for_any_difference(ours, theirs, verdict):
    found = compare(ours, theirs, strict=True)
    assert not found.passed and found.verdict == verdict and not compare(ours, theirs).passed


def test_strictly_a_flip_or_a_scaling_of_a_result_is_named_and_fails():
    ours = r.cancor(X, Y)
    for factor, verdict in ((-1, "same up to sign"), (29**0.5, "same up to a known scaling")):
        theirs = {**ours._items(), "xcoef": ours.xcoef * factor, "ycoef": ours.ycoef * factor}
        fp.crosscheck.assert_matches(ours, theirs, n=30)
        with pytest.raises(AssertionError, match=verdict):
            fp.crosscheck.assert_matches(ours, theirs, n=30, strict=True)


def test_what_holds_no_values_is_refused():
    with pytest.raises(fp.InputError, match="function holds no numbers"):
        compare(lambda: 1, 1.0)


def test_later_versions_of_factominer_pass():
    """2.14 adds a column to dimdesc's quanti, and 2.15 lists only the axes that it keeps."""
    ours = r.MCA(ANSWERS.assign(a=X["a"]), ncp=3, quanti_sup=5)

    def listing(count):
        svd = ours.svd._items() | {"vs": ours.svd.vs[:count]}
        return ours._items() | {"eig": ours.eig[:count], "svd": svd}

    assert "past axis 3" in compare(ours, listing(3)).table.loc["eig", "note"]
    assert compare(ours, listing(3)).passed and not compare(ours, listing(2)).passed
    first = r.dimdesc(ours, 1)[1]._items()
    theirs = {"Dim 1": first | {"quanti": first["quanti"].assign(n=30)}}
    twin = next(twin for twin in TWINS if twin.name == "dimdesc")
    found = check_call(twin, (ours, 1), {}, theirs).check
    assert found.passed and list(found.not_compared) == ["Dim 1$quanti$n"]
