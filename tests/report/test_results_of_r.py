"""A report of a result of ``r`` is that of the labelled analysis with the same numbers."""

import pickle

import numpy as np
import pytest

import furtado_py as fp
from furtado_py import r
from furtado_py.report._from_r import as_fit
from tests.support import assert_close

SOILS, COMMUTES = fp.datasets.soils(), fp.datasets.commutes()
X, Y = SOILS[["Ca", "Mg"]], SOILS[["SB", "t"]]
BIRDS = fp.datasets.penguins().dropna()[["species", "island", "sex", "body_mass_g"]]
ANSWERS = BIRDS.iloc[:, :3]


@pytest.mark.parametrize(
    ("result", "field"),
    [
        (r.cancor(X, Y), "cor"),
        (r.cc(X, Y), "cor"),
        (r.rcc(X, Y, 0.1, 0.3), "cor"),
        (r.yacca.cca(X, Y, xscale=True, reg_param=0.2), "corr"),
        (r.candisc.cancor("cbind(SB, t) ~ Ca + Mg", data=SOILS), "cancor"),
    ],
)
def test_canonical_results(result, field):
    assert_close(as_fit(result).correlations, result[field])


@pytest.mark.parametrize("result", [r.ca(COMMUTES, suprow=2), r.CA(COMMUTES, row_sup="Campus")])
def test_supplementary_rows_stay_so(result):
    assert as_fit(result).rows.supplementary.labels.tolist() == ["Campus"]


def test_multiple_results_keep_their_options():
    result = r.MCA(BIRDS, ind_sup=[1, 2], quanti_sup=4, excl=8, row_w=np.arange(1, 332))
    fit = as_fit(result)
    assert_close(fit.inertias[:3], result.eig.iloc[:3, 0])
    assert_close(fit.measurements.iloc[:, :2], result.quanti_sup.coord.iloc[:, :2])
    assert as_fit(r.mjca(ANSWERS)).method == "greenacre"
    for dudi in (r.dudi_acm(ANSWERS), r.dudi_coa(COMMUTES)):
        assert_close(as_fit(dudi).inertias, dudi.eig)


def test_the_files_are_those_of_the_labelled_fit(tmp_path):
    for name, fit in [("r", r.ca(COMMUTES)), ("labelled", fp.correspondence(COMMUTES))]:
        fp.write_report(fit, tmp_path / f"{name}.html")
        fp.write_tables(fit, tmp_path / f"{name}.md")
    assert "Correspondence analysis" in (tmp_path / "r.html").read_text("utf-8")
    assert "Campus" in (tmp_path / "r.md").read_text("utf-8")


def test_other_numbers_are_never_reported():
    x = X.copy()
    result = r.cancor(x, Y)
    x.iloc[0, 0] = 9.0
    for changed in (result, r.cancor(X, Y, False, False), r.ca(COMMUTES, subsetrow=[1, 2, 3])):
        with pytest.raises(fp.InputError, match="its data now give"):
            as_fit(changed)
    with pytest.raises(fp.InputError, match="got a Svd"):
        as_fit(r.svd(X))


def test_a_pickle_holds_no_rows():
    x, y = np.random.default_rng(0).normal(size=(2, 5000, 2))
    assert len(pickle.dumps(r.cancor(x, y))) < 2000
