import json
import pickle

import numpy as np
import pandas as pd
import pytest
from scipy.linalg import circulant, hadamard

import furtado_py as fp
from furtado_py import r
from furtado_py.crosscheck import assert_matches, check, compare
from tests.crosscheck.inputs import (
    ANSWERS,
    COUNTS,
    X,
    Y,
    altered,
    fifth_digit,
    flip,
    swap_rows,
    verdicts,
)
from tests.support import ROOT

CANCOR, CA = r.cancor(X, Y), r.ca(COUNTS)
MJCA = r.mjca(ANSWERS, lambda_="Burt")
RESULTS = [(CANCOR, "xcoef", "ycoef"), (CA, "rowcoord", "colcoord")]
TURN = np.array([[0.6, -0.8], [0.8, 0.6]])


def rotate(start):
    def rotated(values):
        turn = np.eye(values.shape[1])
        turn[start : start + 2, start : start + 2] = TURN
        return np.asarray(values) @ turn

    return rotated


@pytest.mark.parametrize("result", [CANCOR, CA, MJCA, r.cc(X, Y), r.CA(COUNTS), r.MCA(ANSWERS)])
def test_a_result_is_identical_to_itself(result):
    assert set(verdicts(compare(result, result)).values()) == {"identical"}


@pytest.mark.parametrize(
    ("result", "name"),
    [(CANCOR, name) for name in CANCOR.keys()]  # noqa: SIM118
    + [(CA, name) for name in ("sv", "rowmass", "rowdist", "colinertia", "rowcoord", "colcoord")]
    + [(MJCA, name) for name in ("sv", "colpcoord", "colctr", "colcor", "rowcoord", "subinertia")],
)
def test_a_wrong_fifth_digit_is_found_in_its_field_alone(result, name):
    found = compare(result, altered(result, **{name: fifth_digit}))
    assert found.different == (name,) and not found
    assert 3.9 < found.table.loc[name, "digits"] < 5.1


def test_a_variable_in_large_units_does_not_hide_a_wrong_digit():
    ours = r.cancor(X * [1e9, 1, 1e-9], Y)
    wrong = altered(ours, xcoef=lambda a: a * np.array([[1.0001], [1], [1]]))
    assert compare(ours, wrong).different == ("xcoef",)


@pytest.mark.parametrize(("result", "first", "second"), RESULTS)
def test_a_flip_is_the_same_only_on_both_sides(result, first, second):
    both = compare(result, altered(result, **{first: flip(2), second: flip(2)}))
    assert both.passed and both.flipped == (2,)
    assert verdicts(both)[first] == verdicts(both)[second] == "same up to sign"
    for side in (first, second):
        one = compare(result, altered(result, **{side: flip(2)}))
        assert one.different == (side,)
        assert one.table.loc[side, "note"].endswith("2 flipped on one side only")


def test_every_field_of_an_axis_must_follow_its_flip():
    wrong = altered(MJCA, colcoord=flip(1), rowcoord=flip(1), colpcoord=flip(1))
    assert compare(MJCA, wrong).different == ("rowpcoord",)
    assert compare(MJCA, altered(MJCA, colctr=flip(1))).different == ("colctr",)


def test_a_column_without_a_partner_may_flip_alone():
    found = compare(CANCOR, altered(CANCOR, xcoef=flip(3)))
    assert verdicts(found)["xcoef"] == "same up to sign" and found.flipped == ()


@pytest.mark.parametrize(
    ("result", "name"), [(CANCOR, "xcoef"), (CA, "rowcoord"), (CA, "colcoord")]
)
def test_swapped_rows_are_different(result, name):
    assert name in compare(result, altered(result, **{name: swap_rows})).different


def test_swapped_labels_are_different_too():
    wrong = altered(CANCOR, xcoef=lambda a: a.set_axis(["b", "a", "c"]))
    assert compare(CANCOR, wrong).different == ("xcoef",)
    wrong = altered(CANCOR, xcoef=lambda a: a.set_axis(["b", "a", "other"]))
    assert compare(CANCOR, wrong).different == ("xcoef",)


def test_reordered_rows_and_columns_are_matched_by_label():
    found = compare(CA, r.ca(COUNTS.iloc[::-1, [2, 0, 1, 4, 3]]))
    assert found.passed and "matched by label" in found.table.loc["rowmass", "note"]


def test_names_that_r_made_syntactic_are_the_same_names():
    ours = r.cancor(X.set_axis(["Ca total", "2020", "pH-água"], axis=1), Y)
    theirs = r.cancor(X.set_axis(["Ca.total", "X2020", "pH.água"], axis=1).iloc[:, ::-1], Y)
    assert compare(ours, theirs).passed


def test_known_scalings_are_named_and_others_are_different():
    def scaled(factor):
        theirs = altered(CANCOR, xcoef=lambda a: a * factor, ycoef=lambda a: a * factor)
        return check("cca", X, Y, saved=theirs)

    assert scaled(29**0.5).table.loc["ycoef"].tolist()[1:] == [
        "same up to a known scaling",
        "times √(n−1)",
    ]
    assert scaled(28**0.5).different == ("xcoef", "ycoef")
    both = dict.fromkeys(["rowcoord", "colcoord"], lambda a: a * CA.sv)
    principal = compare(CA, altered(CA, **both))
    assert principal.table.loc["rowcoord", "note"] == "times the singular values"


def test_tied_axes_may_rotate_together_and_others_may_not():
    tied = r.ca(circulant([9.0, 4, 1, 2, 7]))
    both = compare(tied, altered(tied, rowcoord=rotate(0), colcoord=rotate(0)))
    assert both.passed and verdicts(both)["rowcoord"] == "same subspace"
    assert compare(tied, altered(tied, rowcoord=rotate(0))).different == ("rowcoord",)
    across = altered(tied, rowcoord=rotate(1), colcoord=rotate(1))
    assert compare(tied, across).different == ("rowcoord", "colcoord")
    spoilt = altered(tied, rowcoord=lambda a: fifth_digit(rotate(0)(a)), colcoord=rotate(0))
    assert compare(tied, spoilt).different == ("rowcoord",)


def test_a_tie_at_the_last_kept_axis_is_judged_against_all_axes():
    table = circulant([9.0, 4, 1, 2, 7])
    whole, cut = r.ca(table), r.ca(table, nd=1)

    def with_axis(change):
        rows, columns = (change(a)[:, :1] for a in (whole.rowcoord, whole.colcoord))
        return vars(cut) | {"rowcoord": rows, "colcoord": columns}

    assert verdicts(check("ca", table, saved=with_axis(rotate(0))))["rowcoord"] == "same subspace"
    third = with_axis(lambda a: np.asarray(a)[:, 2:])
    assert check("ca", table, saved=third).different == ("rowcoord", "colcoord")
    assert "not compared on axis 1" in compare(cut, third).table.loc["rowcoord", "note"]


def test_null_pairs_turn_on_each_side_alone():
    design = hadamard(8)[:, 1:].astype(float)
    ours = r.cancor(design[:, :3], design[:, 3:6] + design[:, :3] * [1, 0, 0])
    assert verdicts(compare(ours, altered(ours, xcoef=rotate(1))))["xcoef"] == "same subspace"
    assert compare(ours, altered(ours, xcoef=rotate(0))).different == ("xcoef",)


@pytest.mark.parametrize(
    "change",
    [
        lambda a: a.iloc[:2],
        lambda a: a.iloc[:, :1],
        lambda a: a * np.nan,
        lambda a: a * 0,
        lambda a: None,
    ],
)
def test_a_field_of_another_shape_or_without_numbers_is_different(change):
    assert "xcoef" in compare(CANCOR, altered(CANCOR, xcoef=change)).different


def test_the_tolerance_decides():
    theirs = altered(CANCOR, cor=lambda a: a * (1 + 1e-6))
    assert not compare(CANCOR, theirs) and compare(CANCOR, theirs, tolerance=1e-5)
    for bad in (0, -1, np.nan, "1e-8"):
        with pytest.raises(fp.InputError, match="tolerance"):
            compare(CANCOR, CANCOR, tolerance=bad)


@pytest.mark.parametrize(
    ("fit", "theirs", "scaled"),
    [
        (fp.canonical_correlation(X, Y), CANCOR, "xcoef"),
        (fp.canonical_correlation(X, Y), r.cc(X, Y), None),
        (fp.correspondence(COUNTS, n_axes=2), CA, None),
        (fp.correspondence(COUNTS, supplementary_rows=["site 2"]), r.ca(COUNTS, suprow=2), None),
        (fp.correspondence(COUNTS), r.CA(COUNTS), "row$contrib"),
        (fp.multiple_correspondence(ANSWERS, "burt"), MJCA, None),
        (fp.multiple_correspondence(ANSWERS, "greenacre"), r.mjca(ANSWERS), None),
        (fp.multiple_correspondence(ANSWERS), r.MCA(ANSWERS), "ind$contrib"),
        (fp.multiple_correspondence(ANSWERS, "burt"), r.MCA(ANSWERS, method="Burt"), None),
        (r.cc(X, Y), CANCOR, "ycoef"),
        (
            fp.multiple_correspondence(ANSWERS, exclude=[("size", "large")]),
            r.MCA(ANSWERS, excl=1),
            None,
        ),
    ],
)
def test_results_of_other_kinds_are_compared_on_what_they_share(fit, theirs, scaled):
    found = compare(fit, theirs)
    assert found.passed and len(found.findings) >= 3
    assert scaled is None or verdicts(found)[scaled] == "same up to a known scaling"


def test_assert_matches_fails_with_the_table():
    assert_matches(fp.canonical_correlation(X, Y), CANCOR)
    with pytest.raises(AssertionError, match=r"cor +\d\.\d +different"):
        assert_matches(fp.canonical_correlation(X[1:], Y[1:]), CANCOR)
    with pytest.raises(AssertionError):
        assert_matches(fp.multiple_correspondence(ANSWERS), MJCA)


def test_what_is_no_result_is_refused():
    with pytest.raises(fp.InputError, match=r"not the result of any .* 'coefficients'"):
        compare(fp.canonical_correlation(X, Y), {"coefficients": [1.0]})
    assert compare(CANCOR, {"coefficients": [1.0]}).verdict == "nothing compared"
    with pytest.raises(fp.InputError, match="result of ca"):
        compare(CANCOR, CA)
    with pytest.raises(fp.InputError, match="no field in common"):
        compare(CA, r.CA(COUNTS))


@pytest.mark.parametrize("name", ["soils", "p_lt_q", "p_gt_q", "p_eq_q", "missing_pairwise"])
def test_the_recorded_output_of_cc_is_identical(name):
    recorded = (ROOT / "r_reference" / "recorded" / "cca_package.json").read_text("utf-8")
    case = json.loads(recorded)["cases"][name]
    x, y = (pd.DataFrame(case[key], dtype=float) for key in "XY")
    found = check("cca", x, y, saved=case["result"])
    assert found.function == "cc" and list(verdicts(found).values()) == ["identical"] * 9


def test_a_check_prints_pickles_and_goes_to_json():
    theirs = altered(CANCOR, cor=fifth_digit, xcoef=flip(2), ycoef=flip(2))
    found = pickle.loads(pickle.dumps(check("cca", X, Y, saved=theirs)))
    assert "pair 2 flipped" in str(found) and "<table" in found._repr_html_()
    portuguese = str(found.summary("pt"))
    assert "par 2 com sinal trocado" in portuguese and "Nós acertamos as correlações" in portuguese
    plain = json.loads(json.dumps(found.to_dict(), allow_nan=False))
    assert plain["fields"]["cor"]["verdict"] == "different" and plain["passed"] is False
    assert len(plain["arbiter"]["exact"]["correlations"][0]) >= 50


def test_bare_values_that_may_be_rounding_are_no_evidence():
    assert compare(3e-20, 3e-20).passed
    assert compare(3e-20, 5e-14).verdict == "nothing compared"
    assert not compare(np.eye(2) * 1e-16, np.ones((2, 2)) * 1e-16).passed


def test_a_strict_comparison_fails_a_missing_field_and_other_levels():
    ours = fp.r.cancor(X, Y)
    part = {"xcenter": ours.xcenter, "ycenter": ours.ycenter}
    assert compare(ours, part).passed and "cor" in compare(ours, part).not_compared
    assert "cor" in compare(ours, part, strict=True).different
    counts = pd.Series([11, 7], [4, 6])
    assert compare(counts, counts.set_axis([5, 7]), strict=True).passed  # rows from 0 and from 1
    assert not compare(counts, counts.set_axis([6, 8]), strict=True).passed


def test_options_that_fit_no_data_fail_against_a_labelled_fit():
    theirs = {**fp.r.ca(COUNTS), "rowsup": [99]}
    assert compare(fp.correspondence(COUNTS), theirs).different == ("input",)
