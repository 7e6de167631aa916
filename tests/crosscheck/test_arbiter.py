from fractions import Fraction

import mpmath
import numpy as np
import pytest

from furtado_py import r
from furtado_py.crosscheck import check
from furtado_py.crosscheck.arbiter import exact, truth
from tests.crosscheck.inputs import ANSWERS, COUNTS, X, Y, altered, fifth_digit

MP = mpmath.mp.clone()
MP.dps = 90


def assert_fifty_digits(values, reference):
    reference = sorted(reference, reverse=True)[: len(values)]
    assert max(abs(MP.mpf(a) - b) for a, b in zip(values, reference, strict=True)) < 1e-50


def orthonormal(block):
    matrix = MP.matrix(block.tolist())
    for j in range(matrix.cols):
        column = matrix[:, j] - MP.fsum(matrix[:, j]) / matrix.rows
        matrix[:, j] = column / MP.norm(column)
    return MP.qr(matrix, mode="skinny")[0]


def residuals(table):
    matrix = MP.matrix(table.tolist()) / MP.fsum(table.ravel().tolist())
    rows, columns = matrix * MP.ones(matrix.cols, 1), MP.ones(1, matrix.rows) * matrix
    left, right = (MP.diag([1 / MP.sqrt(v) for v in side]) for side in (rows, columns))
    return left * (matrix - rows * columns) * right


def test_cross_products_are_exact_across_blocks_and_magnitudes(monkeypatch):
    monkeypatch.setattr(exact, "BLOCK_ROWS", 7)
    rng = np.random.default_rng(0)
    z = rng.normal(size=(20, 4)) * 10.0 ** rng.integers(-300, 300, (20, 4))
    z[:, 2], z[0, 0] = 0, 5e-324
    fractions = np.frompyfunc(Fraction, 1, 1)(z)
    assert (exact.cross_products([z], lambda rows: None) == fractions.T @ fractions).all()


def test_a_full_block_of_the_largest_slices_does_not_round():
    value = 1 - 2.0**-53
    z = np.full((exact.BLOCK_ROWS + 1, 1), value)
    assert exact.cross_products([z], lambda rows: None)[0, 0] == len(z) * Fraction(value) ** 2


@pytest.mark.parametrize(
    "x", [X, X * [1e-200, 1, 1e200], X + 1e12, X.assign(c=X["a"] + 1e-6 * X["c"])]
)
def test_correlations_equal_those_of_mpmaths_qr_and_svd(x):
    x, y = x.to_numpy(), Y.to_numpy()
    reference = MP.svd_r(orthonormal(x).T * orthonormal(y), compute_uv=False)
    assert_fifty_digits(truth.canonical_correlations(x, y).values, reference)


def test_constant_and_dependent_columns_are_dropped():
    x = X.assign(k=0.1, twice=2 * X["a"], total=X["a"] + X["b"]).to_numpy()
    found = truth.canonical_correlations(x, Y.to_numpy())
    assert found.ranks == (3, 2)
    assert_fifty_digits(found.values, truth.canonical_correlations(x[:, :3], Y.to_numpy()).values)


def test_inertias_equal_those_of_mpmaths_svd():
    table = COUNTS.to_numpy() / 7
    found = truth.table_singular_values(table, np.arange(6), np.arange(5))
    assert_fifty_digits(found.values, MP.svd_r(residuals(table), compute_uv=False))
    assert found.values[-1] == 0


def test_weighted_burt_eigenvalues_equal_the_indicator_matrixs_inertias():
    codes = np.column_stack(
        [ANSWERS[name].factorize()[0] + 3 * j for j, name in enumerate(ANSWERS)]
    )
    weights = np.arange(1, 31) / 8
    indicator = np.eye(12)[codes].sum(axis=1) * weights[:, None]
    reference = [v**2 for v in MP.svd_r(residuals(indicator), compute_uv=False)]
    assert_fifty_digits(truth.burt_eigenvalues(codes, weights, None, False).values, reference)


def test_the_arbiter_runs_on_a_difference_or_on_request():
    ours = r.cancor(X, Y)
    assert check("cca", X, Y, saved=ours).ruling is None
    asked = check("cca", X, Y, saved=ours, exact=True).ruling
    assert asked.conclusion == "Both sides have the correlations right." and len(asked.digits) == 4
    wrong = altered(ours, cor=fifth_digit)
    mine, theirs, _ = check("cca", X, Y, saved=wrong).ruling.digits.loc["correlations"]
    assert mine > 14 and 4 < theirs < 5
    assert check("cca", X, Y, saved=wrong, arbiter=False).ruling is None


def test_the_arbiter_can_rule_against_us(monkeypatch):
    right = r.cancor(X, Y)
    monkeypatch.setattr(r, "cancor", lambda x, y: altered(right, cor=fifth_digit), raising=False)
    ruling = check("cca", X, Y, saved=right).ruling
    assert ruling.conclusion == "R's result has the correlations right, and ours does not."


def test_the_allowed_digits_bound_what_the_last_bits_of_the_data_do():
    x, y = X.assign(c=X["a"] + 1e-6 * X["c"]).to_numpy(), Y.to_numpy()
    found = truth.canonical_correlations(x, y)
    nudged = np.nextafter(x, np.random.default_rng(0).choice([-np.inf, np.inf], x.shape))
    moved = abs(truth.canonical_correlations(nudged, y).values[1] - found.values[1])
    assert found.uncertainty / 1000 < moved < found.uncertainty < 1e-9


def test_wilks_lambda_near_a_perfect_correlation_is_lost_in_the_correlations():
    y = Y.assign(u=X["a"] + 1e-6 * Y["u"])
    ours, theirs, _ = check("cca", X, y, saved=r.cancor(X, y), exact=True).ruling.digits.iloc[1]
    assert ours > 8.5 and theirs < 5


def test_ccs_loss_of_digits_is_named():
    x = X.assign(c=X["a"] + 1e-6 * X["c"])
    theirs = altered(r.cc(x, Y), cor=lambda values: values + 1e-6)
    assert "works on covariances" in check("cca", x, Y, saved=theirs).faults[0]
    assert not check("cca", X, Y, saved=altered(r.cc(X, Y), cor=fifth_digit)).faults


def test_past_its_limit_the_arbiter_says_so_and_the_verdicts_stand(monkeypatch):
    monkeypatch.setattr(truth, "MAX_COLUMNS", 4)
    found = check("cca", X, Y, saved=r.cancor(X, Y), exact=True)
    assert found.passed and found.ruling is None
    assert found.notes == ("The arbiter stops at 4 variables, and this input has 5.",)
