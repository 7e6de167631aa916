"""factoextra's tables against live R."""

import numpy as np
import pytest

import furtado_py as fp
from furtado_py import r
from tests.r.factominer_support import assert_labels, data_set, lines
from tests.support import assert_close

DATA = {
    "ca": ("housetasks", "factoextra", slice(None)),
    "mca": ("poison", "FactoMineR", slice(4, 15)),
    "pca": ("USArrests", "datasets", slice(None)),
}
SIDES = {"ca": ("row", "col"), "mca": ("var", "ind"), "pca": ("var", "ind")}
FITS = [
    ("ca", "FactoMineR::CA(x, row.sup = 1, graph = FALSE)", lambda x: r.CA(x, row_sup=1)),
    ("ca", "ca::ca(x)", lambda x: r.ca(x)),
    ("ca", "ca::ca(x, suprow = 2)", lambda x: r.ca(x, suprow=2)),
    ("ca", "ade4::dudi.coa(x, scannf = FALSE)", lambda x: r.dudi_coa(x)),
    ("mca", "FactoMineR::MCA(x, graph = FALSE)", lambda x: r.MCA(x)),
    ("mca", "ade4::dudi.acm(x, scannf = FALSE)", lambda x: r.dudi_acm(x)),
    ("pca", "FactoMineR::PCA(x, graph = FALSE)", lambda x: r.PCA(x)),
    ("pca", "prcomp(x, scale. = TRUE)", lambda x: r.prcomp(x, scale_=True)),
    ("pca", "princomp(x, cor = TRUE)", lambda x: r.princomp(x, cor=True)),
]


@pytest.mark.parametrize(("analysis", "call", "fit"), FITS, ids=[call for _, call, _ in FITS])
def test_tables_and_printouts(R, analysis, call, fit):
    name, package, columns = DATA[analysis]
    x = data_set(R, name, package).iloc[:, columns]
    result = fit(x)
    theirs = R(f"factoextra::get_eigenvalue({call})", x=x)
    assert_labels(r.get_eigenvalue(result), theirs, "eig")
    assert_close(r.get_eigenvalue(result), theirs)
    for side in SIDES[analysis]:
        ours = getattr(r, f"get_{analysis}_{side}")(result)
        source = f"factoextra::get_{analysis}_{side}({call})"
        theirs = R(f"lapply({source}, function(v) if (is.list(v)) v else unclass(v) * 1)", x=x)
        assert set(theirs) == set(ours._items())
        for field, value in theirs.items():
            assert_labels(ours[field], value, field)
            assert_close(np.squeeze(ours[field]), np.squeeze(np.asarray(value, dtype=float)))
        assert lines(ours) == list(R(f"capture.output({source})", x=x))


def test_another_result_is_refused():
    with pytest.raises(fp.InputError, match="the result of MCA or dudi_acm; got a Ca"):
        r.get_mca_var(r.ca(fp.datasets.commutes()))
    with pytest.raises(fp.InputError, match="got a DataFrame"):
        r.get_eigenvalue(fp.datasets.commutes())
