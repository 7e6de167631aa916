"""R's frozen printouts, for machines without R."""

import numpy as np
import pytest

from furtado_py import datasets, r
from tests.support import frozen

SOILS = datasets.soils()
DATA = datasets.penguins().dropna().drop(columns=["island", "year"])
DATA.columns = ["species", "bill", "depth", "flipper", "mass", "sex"]
X = DATA.iloc[:, 1:5]


def manova():
    return r.manova("cbind(bill, mass) ~ species * sex", DATA)


def tree():
    return r.hclust(r.dist(SOILS, "manhattan"), "average")


CALLS = {
    "prcomp": lambda: r.prcomp(X, scale_=True),
    "importance": lambda: r.summary(r.prcomp(SOILS)),
    "princomp": lambda: r.summary(r.princomp(X, cor=True), loadings=True),
    "factanal": lambda: r.factanal(X, 1),
    "promax": lambda: r.promax(r.prcomp(X, scale_=True).rotation[:, :3]),
    "bartlett": lambda: r.cortest_bartlett(X.corr(), 333),
    "shapiro": lambda: r.shapiro_test(X["mass"], data_name="x$mass"),
    "manova": manova,
    "wilks": lambda: r.summary(manova(), test="Wilks"),
    "aov": lambda: r.summary_aov(manova()),
    "lda": lambda: r.lda("species ~ .", DATA),
    "qda": lambda: r.qda("species ~ bill + mass", DATA),
    "merges": lambda: np.column_stack([tree().merge, tree().height]),
    "cophenetic": lambda: r.cophenetic(tree()),
    "kmeans": lambda: r.kmeans(SOILS, 3, nstart=5),
    "cmdscale": lambda: r.cmdscale(r.dist(SOILS)),
}


@pytest.mark.parametrize("name", CALLS)
def test_the_printout_is_rs(name, capsys):
    r.set_seed(1)
    r.print(CALLS[name]())
    assert capsys.readouterr().out.splitlines() == frozen("semester")[name]
