import numpy as np
import pandas as pd
import pytest
from hypothesis import given

import furtado_py as fp
from tests.canonical_support import pair_signs, sets
from tests.support import assert_close, assert_printed, frozen


def route_of(data, p):
    return fp.eigen_route(fp.partition_covariance(pd.DataFrame(data).cov(), p))


@pytest.fixture(scope="module")
def route():
    return route_of(fp.datasets.soils(), 2)


def test_the_soils_give_the_printed_moments(route):
    soils = fp.datasets.soils()
    assert_printed(soils.mean(), "2.238462 1.438462 3.792308 6.553846")
    assert_printed(route.s11, "0.5692308 0.2875641 0.2875641 0.5242308")
    assert_printed(route.s22, "1.710769 1.845449 1.845449 2.839359")
    assert_printed(route.s12, "0.8628205 1.0085897 0.8261538 0.8227564")
    assert_printed(route.s21, "0.8628205 0.8261538 1.0085897 0.8227564")
    correlations = fp.r.cov2cor(route.s).to_numpy()[np.triu_indices(4, 1)]
    assert_printed(correlations, "0.5264162 0.8743404 0.7933416 0.8723765 0.6743725 0.8373290")
    assert (route.p, route.q, route.nvc) == (2, 2, 2)


@pytest.mark.parametrize(
    ("field", "printed"),
    {
        "inv_sqrt_s11": "1.4968789 -0.4353761 -0.4353761 1.5650096",
        "invs22": "1.955741 -1.271139 -1.271139 1.178372",
        "matriz": "0.5328036 0.4753333 0.4753333 0.5152602",
        "matriz2": "0.5328036 0.4753333 0.4753333 0.5152602",
        "matriz3": "0.7222068 0.4321404 0.4321404 0.3258569",
        "Lambda_hat": "0.9994461 0.00000000 0.0000000 0.04861766",
        "P_hat": "-0.7136002 0.7005531 -0.7005531 -0.7136002",
        "C_hat_t": "-0.7136002 0.7005531 -0.7005531 -0.7136002",
        "C_hat_t_1": "-0.7136002 -0.7005531",
        "A_hat_t": "-0.7631691 1.359328 -0.7856878 -1.421795",
        "A_hat": "-0.7631691 -0.7856878 1.359328 -1.421795",
        "B_hat_t": "-0.757363058 -1.175646 -0.006646535 1.085508",
        "r_U_V": "0.999723 0.0000000 0.000000 0.2204941",
        "Lambda_hat_sqrt_1": "0.999723",
    }.items(),
)
def test_the_eigen_route_gives_the_printed_numbers(route, field, printed):
    assert_printed(getattr(route, field), printed)


def test_the_structure_correlations_are_the_printed_ones(route):
    structure = fp.structure_correlations(route)
    assert_printed(structure.r_U_Y1, "-0.8752523 -0.8719735 0.4836667 -0.4895531")
    assert_printed(structure.r_U_Y2, "-0.999704256 -0.8404278 -0.001350054 0.1194113")
    assert_printed(structure.r_V_Y2, "-0.999981255 -0.8406606 -0.006122856 0.5415623")
    assert_printed(structure.r_V_Y1, "-0.8750098 -0.8717319 0.1066457 -0.1079436")
    assert list(structure.res) == ["U_hat_1", "U_hat_2", "V_hat_1", "V_hat_2"]
    assert_printed(structure.res.loc["t"], "-0.8404278 0.119411304 -0.8406606 0.541562281")


def test_the_quality_of_fit_is_the_printed_one(route):
    quality = fp.quality_of_fit(route, k=1)
    assert_printed(quality.s11_til, "0.4360686 0.4169096 0.4169096 0.3985924")
    assert_printed(quality.s22_til, "1.710705 1.852757 1.852757 2.006604")
    assert_printed(quality.s12_til, "0.8634649 0.9351644 0.8255279 0.8940773")
    sums = [quality.SQ_E11, quality.SQ_E22, quality.SQ_E12]
    assert_printed(sums, "0.06697769 0.6935873 0.01047876")
    assert_printed([fp.r2_1_k(route), fp.r2_2_k(route)], "0.76332 0.816968")
    assert_close(quality.A_hat_k_menos, (fp.matrixsqrt(route.s11) @ route.C_hat)[[1]])
    assert_close(quality.B_hat_k_menos, (fp.matrixsqrt(route.s22) @ route.D_hat)[[1]])


def test_bartlett_gives_the_printed_tests(route):
    table = fp.sequential_bartlett(route.r_U_V, 13, 2, 2)
    assert_printed(table.statistic, "71.70894 0.473473")
    assert_printed(table.pvalue, "9.887633e-15 0.4913938")
    assert table.df1.tolist() == [4, 1]
    assert table.df2.isna().all()


@pytest.mark.parametrize("name", frozen("book"))
def test_the_steps_equal_rs_frozen_output(name):
    case = frozen("book")[name]
    data, p = np.array(case["data"]), case["p"][0]
    route = route_of(data, p)
    # Beyond 2 x 2 rounding decides the signs of the eigenvectors of this product.
    signs = pair_signs(route.A_hat_t, case["A_hat_t"]) if p > 2 else np.ones(route.nvc)
    assert_close(route.inv_sqrt_s11, case["inv_sqrt_s11"])
    assert_close(route.matriz, case["matriz"])
    assert_close(route.A_hat_t * signs, case["A_hat_t"])
    assert_close(route.B_hat_t * signs, case["B_hat_t"])
    assert_close(fp.structure_correlations(route).res * np.tile(signs, 2), case["res"])
    assert_close(route.s12 - fp.quality_of_fit(route).E12, route.s12 - np.array(case["E12"]))
    table = fp.sequential_bartlett(route.r_U_V, len(data), p, route.q)
    assert_close(table.statistic, case["chi2"])
    assert_close(table.pvalue / case["pvalue"], np.ones(route.nvc))


@given(sets(scaled=True))
def test_the_route_holds_in_any_units_and_shapes(pair):
    x, y = pair
    route = route_of(np.hstack(pair), x.shape[1])
    k = route.nvc
    assert_close(np.diag(route.r_U_V), fp.r.cancor(x, y).cor)
    assert_close(route.A_hat @ route.s11 @ route.A_hat_t, np.eye(k))
    assert_close(route.B_hat_t.T @ route.s22 @ route.B_hat_t, np.eye(k))
    assert_close(route.A_hat @ route.s12 @ route.B_hat_t, route.r_U_V)
    assert_close(route.matriz3 @ route.D_hat[:, :k], route.D_hat[:, :k] @ route.Lambda_hat)
    whole = fp.quality_of_fit(route, k)
    units = np.outer(x.std(axis=0), y.std(axis=0))
    assert_close(whole.s12_til / units, route.s12 / units)
    smaller = fp.r2_1_k if route.p == k else fp.r2_2_k
    assert_close([smaller(route, k), smaller(route, k, standardized=True)], [1, 1])


@pytest.mark.parametrize("between", [np.zeros((2, 2)), [[0, 0.5], [-0.5, 0]], [[0, 0.5], [0, 0]]])
def test_zero_and_tied_correlations_still_pair_up(between):
    s = np.block([[np.eye(2), np.array(between)], [np.transpose(between), np.eye(2)]])
    route = fp.eigen_route(fp.partition_covariance(s, 2))
    assert_close(route.B_hat_t.T @ route.B_hat_t, np.eye(2))
    assert_close(1 + route.A_hat @ route.s12 @ route.B_hat_t, 1 + route.r_U_V)


def test_a_collinear_variable_is_named_and_set_aside(route):
    soils = fp.datasets.soils()
    soils.insert(2, "sum", soils.Ca + soils.Mg)
    with pytest.warns(fp.FurtadoWarning, match="'sum' is collinear"):
        assert_close(route_of(soils, 3).A_hat_t, route.A_hat_t)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (
            lambda: fp.partition_covariance([[1, 0.5], [0.4, 1]], 1),
            "not symmetric: row 1, column 2",
        ),
        (lambda: fp.partition_covariance([[1, 2], [2, 1]], 1), "not positive semidefinite"),
        (lambda: fp.partition_covariance(np.eye(3), 3), "p must be a whole number from 1 to 2"),
        (lambda: fp.partition_covariance(fp.datasets.soils(), 2), r"square.*\(13, 4\)"),
        (lambda: fp.matrixsqrt([[1, np.nan], [np.nan, 1]]), "is missing"),
        (lambda: fp.eigen_route(np.eye(4)), "partition_covariance"),
        (lambda: fp.quality_of_fit(route_of(fp.datasets.soils(), 2), 3), "from 1 to 2; got 3"),
        (lambda: fp.sequential_bartlett([0.5, 0.2], 4, 2, 2), "Too few rows"),
        (lambda: fp.sequential_bartlett([0.2, 0.5], 40, 2, 2), "decreasing"),
        (lambda: fp.sequential_bartlett([1.2, 0.5], 40, 2, 2), "1.2"),
        (lambda: fp.sequential_bartlett([0.5], 40, 2, 2), "2 correlations"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(fp.InputError, match=message):
        call()


def test_the_scripts_second_names_for_the_patterns(route):
    quality = fp.quality_of_fit(route, k=1)
    assert_close(quality.aj_t @ quality.aj_t.T, quality.s11_til)
    assert_close(quality.bj_t @ quality.bj_t.T, quality.s22_til)
