import numpy as np
import pandas as pd
import pytest

import furtado_py as fp
from furtado_py import r
from furtado_py.crosscheck import identify
from furtado_py.crosscheck.printouts.typed import read_printed
from tests.crosscheck.inputs import ANSWERS, COUNTS, X, Y, flip, swap_rows

FIT, TABLE = fp.canonical_correlation(X, Y), fp.correspondence(COUNTS)
MULTIPLE = fp.multiple_correspondence(ANSWERS)
XCOEF = r.cancor(X, Y).xcoef


def readings(numbers, result, **options):
    return list(map(str, identify(numbers, result, **options).matches))


def test_the_scaling_and_the_flip_are_named():
    typed = flip(2)(XCOEF * 29**0.5).iloc[:, :2].round(4).to_numpy()
    assert "cancor's xcoef, pairs 1, 2, times √(n−1), pair 2 flipped" in readings(typed, FIT)
    (match,) = identify(typed, r.cancor(X, Y), n=30).matches
    assert (match.quantity, match.scaling, match.flipped) == (
        "cancor's xcoef",
        "times √(n−1)",
        (2,),
    )


@pytest.mark.parametrize(
    ("numbers", "result", "expected"),
    [
        (FIT.correlations.round(5).tolist(), FIT, "correlations"),
        ((FIT.correlations**2).round(4).tolist(), FIT, "squared correlations"),
        (FIT.x.loadings.round(3), FIT, "x.loadings"),
        (FIT.x.loadings.round(3).T.to_numpy(), FIT, "x.loadings, transposed"),
        (FIT.x.loadings.round(3).iloc[::-1], FIT, "x.loadings"),
        (FIT.x.loadings.round(3).to_string(), FIT, "x.loadings"),
        (
            (-FIT.x.standardized_coefficients[2]).round(3).tolist(),
            FIT,
            "x.standardized_coefficients, pair 2, pair 2 flipped",
        ),
        (FIT.y.scores.head(4).round(3).to_numpy(), FIT, "y.scores, its first 4 rows"),
        (
            f"{FIT.test('bartlett').statistic.iloc[0]:.3f}",
            FIT,
            'test("bartlett").statistic, pair 1',
        ),
        (TABLE.percent.round(1).tolist(), TABLE, "percent"),
        (TABLE.rows.principal.iloc[:, :2].round(3), TABLE, "rows.principal, axes 1, 2"),
        ((TABLE.columns.cos2 * 1000).round().to_numpy(), TABLE, "columns.cos2, times 1000"),
        (MULTIPLE.eta2.round(3), MULTIPLE, "eta2"),
        (r.MCA(ANSWERS).var.v_test.round(2), MULTIPLE, "MCA's var$v.test"),
        ((r.mjca(ANSWERS).sv ** 2).round(6), MULTIPLE, "mjca's sv, squared"),
    ],
)
def test_quantities_are_recognised(numbers, result, expected):
    assert readings(numbers, result)[0] == expected


def test_a_wrong_last_digit_is_no_match_but_is_pointed_at():
    typed = FIT.x.loadings.round(5).to_numpy().copy()
    typed[1, 0] += 2e-5
    found = identify(typed, FIT)
    assert not found and found.nearest.quantity == "x.loadings"
    assert f"but {typed[1, 0]:.5f} would be" in repr(found)


def test_swapped_rows_one_wrong_sign_and_strangers_are_no_match():
    loadings = FIT.x.loadings.round(4)
    assert not identify(swap_rows(loadings), FIT)
    assert not identify(loadings * np.array([[1, 1], [-1, 1], [1, 1]]), FIT)
    assert not identify(-FIT.correlations.round(4), FIT)
    assert identify(f"{1.01 * FIT.x.scores.iloc[0, 0]:.6f}", fp.r.cc(X, Y)).nearest is None
    assert identify([[12.345, 6.789], [1.234, 5.678]], FIT).nearest is None


def test_trailing_zeros_count():
    value = f"{FIT.correlations[1]:.4f}"
    assert identify(value, FIT) and not identify(value + "000", FIT)


def test_too_few_digits_are_no_match():
    found = identify(f"{FIT.correlations[1]:.2f}", FIT)
    assert not found and found.has_too_few_digits


def test_headers_bind():
    block = FIT.correlation_matrix.loc[["a", "b", "c"], ["u", "v"]].round(4)
    assert identify(block.to_string(), FIT)
    assert not identify(block.set_axis(["v", "u"], axis=1).to_string(), FIT)


@pytest.mark.parametrize(
    "text",
    [
        "0.50 -1.25\n2.00 0.75",
        "0,50; −1,25\n2,00; 0,75",
        "0.50, -1.25,\n2.00, 0.75",
        "     [,1]  [,2]\n[1,] 0.50 -1.25\n[2,] 2.00  0.75",
        "Dim 1 Dim 2\nsite 1 0.50 -1.25\nsite 2 2.00 0.75",
        "pair 1 2\n1 0.50 -1.25\n2 2.00 .75",
        "| U1 | U2 |\n| 5.0e-1 | -1.25 |\n| 2.00 | 0.75 |",
        [["0.50", "-1.25"], ["2.00", "0.75"]],
        pd.DataFrame([[0.5, -1.25], [2, 0.75]]),
    ],
)
def test_numbers_are_read_as_they_are_printed(text):
    printed = read_printed(text)
    assert printed.values.tolist() == [[0.5, -1.25], [2, 0.75]]
    assert np.allclose(printed.units, 0.01, rtol=1e-12, atol=0)


@pytest.mark.parametrize(
    ("numbers", "message"),
    [
        ("none", "no numbers"),
        ("0.1 0.2\n0.3", "unequal lengths"),
        ("0.1 0.2x 0.3", "'0.2x' is not a number"),
        ([0, 0], "not all zero"),
        ([np.inf], "finite"),
    ],
)
def test_bad_numbers_are_named(numbers, message):
    with pytest.raises(fp.InputError, match=message):
        identify(numbers, FIT)
