"""R is not blamed for having had other input, or for its printed digits."""

import numpy as np
import pytest

from furtado_py import r
from furtado_py.crosscheck import check
from tests.crosscheck.inputs import ANSWERS, COUNTS, X, Y, altered


def standardized(frame, ddof=1):
    return (frame - frame.mean()) / frame.std(ddof=ddof)


def changed(frame):
    frame = frame.copy()
    frame.iloc[6, 1] = 2.5
    return frame


@pytest.mark.parametrize(
    ("x", "y", "slip"),
    [
        (standardized(X), standardized(Y), "x, y standardized."),
        (standardized(X, 0), Y, "x standardized by n, not n − 1"),
        (Y, X, "the two sets swapped"),
        (X[:20], Y[:20], "only rows 1 to 20"),
        (X.drop(11), Y.drop(11), "row 12 dropped"),
        (X, Y.sort_values("v").reset_index(drop=True), "y alone sorted by 'v'"),
        (X.assign(b=np.sort(X["b"])), Y, "'b' alone sorted"),
        (X, changed(Y), "2.5 in row 7, column 'v'"),
    ],
)
def test_the_slip_is_named_and_nobody_is_blamed(x, y, slip):
    found = check("cca", X, Y, saved=r.cancor(x, y))
    assert not found.passed and found.ruling is None and slip in found.notes[0], found


def test_a_changed_cell_is_found_in_any_row():
    x, y = np.random.default_rng(0).integers(1, 6, (2, 2000, 4)) + np.arange(2000)[:, None] / 999
    other = x.copy()
    other[1500, 2] = 9.5
    assert "9.5 in row 1501" in check("cca", x, y, saved=r.cancor(other, y)).notes[0]


def test_rows_that_r_lacks_are_named():
    (note,) = check("ca", COUNTS, saved=r.ca(COUNTS[:-1])).notes
    assert note == "The inputs differ: R's result is of the data without 'site 6'."


def test_a_dropped_row_is_found_from_the_number_of_individuals():
    assert "row 4 dropped" in check("mca", ANSWERS, saved=r.mjca(ANSWERS.drop(3))).notes[0]
    assert "only rows 2 to 30" in check("cca", X, Y, saved=r.cc(X[1:], Y[1:])).notes[0]


def test_a_gross_gap_with_no_known_slip_is_other_input():
    shuffled = Y.sample(frac=1, random_state=0).to_numpy()
    found = check("cca", X, Y, saved=r.cancor(X, shuffled))
    assert "R had other input" in found.ruling.conclusion and not found.faults
    found = check("ca", COUNTS, saved=altered(r.ca(COUNTS), sv=lambda sv: sv * 0 + 42))
    assert "R had other input" in found.ruling.conclusion and not found.faults


def test_printed_digits_are_called_rounded():
    fit = r.cancor(X, Y)
    found = check("cca", X, Y, saved={name: fit[name].round(7) for name in r.names(fit)})
    assert not found.passed and "rounded to 7 digits" in found.ruling.conclusion
    assert found.notes[0].startswith("R's values are ours, rounded.")


def test_r_is_blamed_for_what_its_rounding_explains(R):
    found = check("cca", X + 1e14, Y, saved=R("cancor(x, y)", x=X + 1e14, y=Y))
    assert found.ruling.conclusion == "We have the correlations right, and R's result does not."
    assert found.fault_names == ("cancor-one-centring",)
