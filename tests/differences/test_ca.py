"""Where ca 0.71.1 is wrong or fails, and what we give. W is wg93[, 1:4]."""

import numpy as np
import pandas as pd
import pytest

from furtado_py import r
from furtado_py.crosscheck.bridge import RError
from furtado_py.errors import DiffersFromR, FurtadoWarning, InputError
from tests.r.ca_support import assert_same, in_r, lines, printed, random_answers
from tests.support import assert_close, assert_printed

WITHOUT_THE_MIDDLE = [j for j in range(1, 21) if j % 5 != 3]
THREE = pd.DataFrame({"A": list("uvuv"), "B": list("pqrr"), "C": list("kklk")})


@pytest.fixture
def smoke(R):
    return R("ca::smoke").astype(float)


@pytest.fixture(scope="module")
def W(R):
    return R("ca::wg93[, 1:4]")


def inertias_of_the_map(fit):
    return fit["colmass"] @ fit["colpcoord"][:, :2] ** 2


def test_an_empty_row_or_a_missing_cell(R, smoke):
    """`ca` | an empty row or column; a missing cell | an error from `svd` | an error naming it"""
    for cells, value, message in [
        (np.s_[1, :], 0, "row 'JM' is empty"),
        (np.s_[:, 1], 0, "column 'light' is empty"),
        (np.s_[1, 1], np.nan, "column 'light', row 'JM': the count is missing"),
    ]:
        table = smoke.copy()
        table.iloc[cells] = value
        with pytest.raises(RError, match="infinite or missing values"):
            in_r(R, "ca", table)
        with pytest.raises(InputError, match=message):
            r.ca(table)


def test_a_negative_cell(R, smoke):
    """`ca` | a negative cell | an analysis | refused, with the cell named"""
    smoke.iloc[1, 1] = -1
    assert len(in_r(R, "ca", smoke)["sv"]) == 3
    with pytest.raises(InputError, match="column 'light', row 'JM': the count is negative"):
        r.ca(smoke)


def test_noise_as_an_axis(R, smoke):
    """`ca` | an independent table; proportional rows | rounding noise as an axis | no such axis"""
    proportional = smoke.iloc[:3].copy()
    proportional.iloc[2] = 3 * proportional.iloc[0]
    for table, real in [(np.outer([1, 3, 7], [2, 3, 5]), 0), (proportional, 1)]:
        theirs = in_r(R, "ca", table)["sv"]
        assert len(theirs) == 2 and theirs[real] < 1e-15
        with pytest.warns(DiffersFromR, match=f"From axis {real + 1} on"):
            assert_close(r.ca(table).sv, theirs[:real])


def test_a_supplementary_distance_in_a_subset(R, smoke):
    """`ca` | a supplementary copy of smoke's row 1, `subsetcol=2:4` | distance 0.486 | 0.199"""
    smoke.loc["copy"] = smoke.iloc[0]
    options = {"suprow": 6, "subsetcol": [2, 3, 4]}
    theirs = in_r(R, "ca", smoke, **options)
    assert_printed(theirs["rowdist"][[0, 5]], "0.199 0.486")
    with pytest.warns(DiffersFromR, match="distance of a supplementary row"):
        fit = r.ca(smoke, **options)
    assert_close(fit.rowdist[5], fit.rowdist[0])
    assert_same(fit, theirs, skip=["rowdist"])


def test_an_unsorted_subset(R, smoke):
    """`ca` | smoke, `suprow=2, subsetrow=c(5,1,3)` | SC's mass, 0.143, under SM | 0.063"""
    options = {"suprow": 2, "subsetrow": [5, 1, 3]}
    theirs = in_r(R, "ca", smoke, **options)
    with pytest.warns(DiffersFromR, match="wrong row names"):
        fit = r.ca(smoke, **options)
    assert fit.rownames[0] == theirs["rownames"][0] == "SM"
    assert_printed([theirs["rowmass"][0], fit.rowmass[0]], "0.143 0.063")


def test_one_axis(R, smoke):
    """`print` and `summary` of `ca` | a 2×3 table | an error | one axis"""
    in_r(R, "ca", smoke.iloc[:2, :3])
    for source in ("fit", "summary(fit)"):
        with pytest.raises(RError):
            printed(R, source)
    fit = r.ca(smoke.iloc[:2, :3])
    assert lines(fit)[-1].startswith("Dim. 1")
    assert r.summary(fit).rows["cor"].tolist() == [1000, 1000]


def test_fewer_axes_than_all(R, smoke):
    """`summary` and `cacoord` of `ca` | smoke, `nd=2` | an error | the first two axes"""
    in_r(R, "ca", smoke, nd=2)
    for source in ("summary(fit)", "ca::cacoord(fit, 'principal')"):
        with pytest.raises(RError, match="non-conformable"):
            printed(R, source)
    fit = r.ca(smoke, nd=2)
    assert lines(r.summary(fit)) == printed(R, "summary(ca::ca(ca::smoke))")
    assert_close(r.cacoord(fit, "principal").rows, fit.rowcoord * fit.sv[:2])


def test_percentages_of_tiny_inertias(R):
    """`print` of `ca` | inertias of 3.1e-7 and 1.1e-7 | NaN% | 73.52% and 26.48%"""
    table = [[1000, 1001, 1000], [1001, 1000, 1000], [1000, 1000, 1002]]
    in_r(R, "ca", np.array(table))
    assert printed(R, "fit")[4].split() == ["Percentage", "NaN%", "NaN%"]
    with pytest.warns(DiffersFromR, match="six decimals"):
        assert lines(r.ca(table))[4].split() == ["Percentage", "73.52%", "26.48%"]


def test_a_small_inertia_in_the_summary(R, W):
    """`summary` of `ca` and `mjca` | W | `7e-06000` | 0.000007"""
    in_r(R, "mjca", W)
    assert printed(R, "summary(fit)")[9].split()[1] == "7e-06000"
    with pytest.warns(DiffersFromR, match="garbles 0.000007"):
        assert lines(r.summary(r.mjca(W)))[9].split()[1] == "0.000007"


def test_a_large_total_in_the_summary(R):
    """`summary` of `mjca` | a total inertia of 12 | `1.000000` | 12.00000"""
    data = random_answers(0, 200, [13, 13, 13])
    in_r(R, "mjca", data, lambda_="indicator")
    assert printed(R, "summary(fit)")[41].startswith(" Total: 1.000000")
    with pytest.warns(DiffersFromR, match="garbles 12.00000"):
        assert lines(r.summary(r.mjca(data, lambda_="indicator")))[41].startswith(" Total: 12.0")


def test_one_adjusted_axis_or_none(R):
    """`mjca`, adjusted and JCA | at most one eigenvalue above 1/Q | an error | one axis, or none"""
    data = pd.DataFrame({"a": list("xxxxyyyx"), "b": list("uuuvvvvu"), "c": list("kklkllll")})
    first = r.mjca(data, lambda_="Burt").sv[0]
    for lambda_ in ("adjusted", "JCA"):
        with pytest.raises(RError):
            in_r(R, "mjca", data, lambda_=lambda_)
    assert_close(r.mjca(data).sv, [3 / 2 * (first - 1 / 3)])
    joint = r.mjca(data, lambda_="JCA", maxit=5000, epsilon=1e-10)
    assert joint.nd_max == 1
    assert_close(joint.inertia_et, 1, 1e-8)
    assert len(r.mjca(data.assign(b="u", c="k")).sv) == 0


def test_a_null_adjusted_axis(R):
    """`mjca` | UCBAdmissions | a third axis, of inertia 0 | two axes"""
    theirs = R("ca::mjca(UCBAdmissions)$sv")
    assert len(theirs) == 3 and theirs[2] < 1e-15
    with pytest.warns(DiffersFromR, match="From axis 3 on"):
        assert_close(r.mjca(R("UCBAdmissions")).sv, theirs[:2])


def test_row_inertias(R, W):
    """`mjca` | W | row inertias that sum to 0.000218 | 4"""
    assert_printed(in_r(R, "mjca", W, lambda_="indicator")["rowinertia"].sum(), "0.000218")
    fit = r.mjca(W, lambda_="indicator")
    assert_close(fit.rowinertia.sum(), 4)
    assert_close(fit.rowdist**2, (fit.rowpcoord**2).sum(axis=1))


def test_the_summary_of_rows(R, W):
    """`summary` of `mjca` | W, `rows=TRUE` | a quality of 1142568 per mille for row 1 | 74"""
    theirs = R("summary(ca::mjca(W), rows = TRUE)$rows", W=W)
    with pytest.warns(DiffersFromR, match="exceed 1000"):
        ours = r.summary(r.mjca(W), rows=True, scree=False).rows
    assert (theirs[" qlt"].iloc[0], ours[" qlt"].iloc[0]) == (1142568, 74)
    indicator = in_r(R, "mjca", W, lambda_="indicator")
    assert_close(ours["cor"], np.round(1000 * indicator["rowcor"][:, :2]))
    assert_close(ours["ctr"], np.round(1000 * indicator["rowctr"][:, :2]))


def test_an_indicator_subset(R, W):
    """`mjca`, indicator | W without categories 3, 8, 13, 18 | the whole's `sv`, 0.6763 | 0.6701"""
    options = {"lambda_": "indicator", "subsetcat": WITHOUT_THE_MIDDLE}
    theirs = in_r(R, "mjca", W, **options)
    with pytest.warns(DiffersFromR, match="inertias of the whole"):
        fit = r.mjca(W, **options)
    assert_printed([theirs["sv"][0], fit.sv[0]], "0.6763 0.6701")
    assert_close(fit.sv[:2] ** 2, inertias_of_the_map(theirs))
    assert_same(fit, theirs, skip=["sv", "inertia.e", "inertia.t"])


def test_a_joint_subset(R, W):
    """`mjca`, JCA | W without categories 3, 8, 13, 18 | the whole's `sv`, 0.3148 | 0.3010"""
    options = {"lambda_": "JCA", "subsetcat": WITHOUT_THE_MIDDLE, "epsilon": 1e-11, "maxit": 999}
    theirs = in_r(R, "mjca", W, **options)
    with pytest.warns(DiffersFromR, match="inertias of the whole"):
        fit = r.mjca(W, **options)
    assert_printed([theirs["sv"][0], fit.sv[0]], "0.3148 0.3010")
    assert_close(fit.sv[:2] ** 2, inertias_of_the_map(theirs), 1e-7)
    of_the_whole = ["sv", "inertia.t", "inertia.et", "subinertia", "JCA.iter"]
    assert_same(fit, theirs, 1e-7, skip=of_the_whole)


def test_a_supplementary_variable_in_the_indicator_scaling(R, W):
    """`mjca`, indicator | a supplementary copy of A | A:1 at 0.840 | 1.242, as the active one"""
    data, options = W.assign(copy=W["A"]), {"lambda_": "indicator", "supcol": 5}
    theirs = in_r(R, "mjca", data, **options)
    assert_printed(theirs["colpcoord"][[0, 20], 0], "1.242 0.840")
    with pytest.warns(DiffersFromR, match="Burt scaling"):
        fit = r.mjca(data, **options)
    assert_close(fit.colpcoord[20:], theirs["colpcoord"][:5])
    assert_close(fit.colcor[20:], theirs["colcor"][:5])
    assert_same(fit, theirs, skip=["colpcoord", "colcor"])


def test_a_supplementary_variable_in_jca(R):
    """`mjca`, JCA | a supplementary variable | `colcoord` = `colpcoord` / `sv`² | / `sv`"""
    data, options = R("ca::wg93[, 1:5]"), {"lambda_": "JCA", "supcol": 5}
    theirs = in_r(R, "mjca", data, **options)
    assert_close(theirs["colcoord"][20:], theirs["colpcoord"][20:] / theirs["sv"] ** 2)
    with pytest.warns(DiffersFromR, match="by sv²"):
        fit = r.mjca(data, **options)
    assert_close(fit.colcoord, fit.colpcoord / fit.sv)
    assert_same(fit, theirs, 1e-7, signed=2, skip=["colcoord"])


def test_a_supplementary_variable_that_is_not_last(R, W):
    """`mjca` | a supplementary variable not last | wrong, or an error | as when it is last"""
    last = in_r(R, "mjca", W[list("BCDA")], supcol=4)
    assert not np.allclose(in_r(R, "mjca", W, supcol=1)["colcoord"][:, 0], last["colcoord"][:, 0])
    with pytest.raises(RError):
        R("ca::mjca(ca::wg93[, 1:5], supcol = 1)")
    with pytest.warns(DiffersFromR, match="moved to the end"):
        assert_same(r.mjca(W, supcol=1), last)


def test_a_subset_with_a_supplementary_variable(R, W):
    """`mjca` | `subsetcat` with `supcol` | an error | the variable on the subset's axes"""
    data = W.assign(copy=W["A"])
    options = {"lambda_": "Burt", "supcol": 5, "subsetcat": WITHOUT_THE_MIDDLE}
    with pytest.raises(RError):
        in_r(R, "mjca", data, **options)
    fit = r.mjca(data, **options)
    assert_close(fit.colpcoord[[16, 17, 19, 20]], fit.colpcoord[:4])


def test_jca_that_has_not_converged(R, W):
    """`mjca`, JCA | W, `nd=3` | stops unconverged, silently | the same numbers, and a warning"""
    theirs = in_r(R, "mjca", W, lambda_="JCA", nd=3)
    assert theirs["JCA.iter"][0] == 50 and theirs["JCA.iter"][1] > 1e-4
    with pytest.warns(FurtadoWarning, match="before it converged"):
        assert_same(r.mjca(W, lambda_="JCA", nd=3), theirs, 1e-7, signed=2)


def test_jca_on_one_axis(R, W):
    """`mjca`, JCA | W, `nd=1` | an error | the best fit on one axis"""
    with pytest.raises(RError):
        in_r(R, "mjca", W, lambda_="JCA", nd=1)
    fit = r.mjca(W, lambda_="JCA", nd=1, maxit=999, epsilon=1e-9)
    theirs = R("ca::iterate.mjca(as.matrix(B), rep(5, 4), 1, 999, 1e-9)[[1]]", B=fit.Burt)
    assert_close(fit.Burt_upd, theirs, 1e-7)


def test_missing_answers_adjusted(R, W):
    """`mjca`, adjusted | missing answers | inertias that its own map does not have | the map's"""
    data = W.copy()
    data.iloc[:60, 0] = None
    theirs = in_r(R, "mjca", data)
    assert not np.allclose(theirs["sv"][:2] ** 2, inertias_of_the_map(theirs), rtol=1e-3)
    with pytest.warns(FurtadoWarning) as caught:
        fit = r.mjca(data)
    assert DiffersFromR in [warning.category for warning in caught]
    assert_close(fit.colpcoord[:, :2], theirs["colpcoord"][:, :2])
    assert_close(fit.sv[:2] ** 2, inertias_of_the_map(theirs))


def test_missing_answers_jointly(R, W):
    """`mjca`, JCA | missing answers | masses that drift as it iterates | the masses of the data"""
    data = W.copy()
    data.iloc[:60, 0] = None
    theirs = in_r(R, "mjca", data, lambda_="JCA")
    masses = theirs["Burt"].sum() / theirs["Burt"].sum().sum()
    assert not np.allclose(theirs["colmass"], masses, rtol=1e-3)
    with pytest.warns(FurtadoWarning) as caught:
        assert_close(r.mjca(data, lambda_="JCA").colmass, masses)
    assert DiffersFromR in [warning.category for warning in caught]


def test_a_squared_correlation_on_the_wrong_axis(R):
    """`mjca`, adjusted | a squared correlation above 1 on axis 2 | 1 on axis 1 | 1 on axis 2"""
    data = random_answers(34, 30, [3, 3, 3])
    theirs = in_r(R, "mjca", data)
    with pytest.warns(DiffersFromR, match="on the first axis instead"):
        fit = r.mjca(data)
    (category,) = np.flatnonzero(fit.colcor[:, 1] == 1)
    assert theirs["colcor"][category, :2].tolist() == [1, 0]
    assert abs(theirs["colpcoord"][category, 1]) > abs(theirs["colpcoord"][category, 0])


def test_caconv_of_three_variables(R):
    """`caconv` | "rpm" with three variables | the third in the second's columns | in its own"""
    assert R("ca::caconv(x, 'rpm', 'ind')", x=THREE)[["C.k", "C.l"]].to_numpy().sum() == 0
    with pytest.warns(DiffersFromR, match="third variable"):
        assert_close(r.caconv(THREE, "rpm", "ind"), pd.get_dummies(THREE).astype(int))


def test_caconv_of_an_indicator_matrix(R):
    """`caconv` | "ind" to "Burt" | ZZ' | Z'Z"""
    z = pd.get_dummies(THREE).to_numpy(dtype=int)
    assert_close(R("ca::caconv(z, 'ind', 'Burt')", z=z), z @ z.T)
    with pytest.warns(DiffersFromR, match="ZZ'"):
        assert_close(r.caconv(z, "ind", "Burt"), z.T @ z)
