"""ade4's correspondence analyses against live R."""

import numpy as np
import pytest

import furtado_py as fp
from furtado_py import r
from furtado_py.r._names import syntactic_names
from tests.r.factominer_support import assert_labels, data_set, lines, random_answers, random_table
from tests.support import assert_close

SIGNED = ("c1", "li", "co", "l1")


def in_r(R, function, df, then="unclass(res)[names(res) != 'call']", arguments=""):
    factors = "df[] <- lapply(df, as.factor); " if function == "acm" else ""
    name = f"dudi.{function}"
    call = f"{name} <- ade4::{name}; res <- {name}(df, scannf = FALSE{arguments})"
    return R(f"{factors}{call}; {then}", df=df)


def signs_against(ours, theirs):
    """Compare every field, with each axis turned as R's is, and give those turns."""
    signs = np.sign((np.asarray(ours.c1) * np.asarray(theirs["c1"])).sum(axis=0))
    assert set(theirs) == set(ours._items())
    for name, value in theirs.items():
        assert_labels(ours[name], value, name)
        assert_close(np.asarray(ours[name]) * (signs if name in SIGNED else 1), value, 1e-9)
    return signs


@pytest.mark.parametrize(
    ("function", "name", "package", "columns"),
    [
        ("coa", "housetasks", "ade4", slice(None)),
        ("coa", "bordeaux", "ade4", slice(None)),
        ("acm", "poison", "FactoMineR", slice(4, 15)),
        ("acm", "tea", "FactoMineR", slice(18)),
    ],
)
def test_real_data_with_signs_and_printouts(R, function, name, package, columns):
    df = data_set(R, name, package).iloc[:, columns]
    ours = getattr(r, f"dudi_{function}")(df, scannf=False)
    assert (signs_against(ours, in_r(R, function, df)) == 1).all()
    assert lines(ours) == list(in_r(R, function, df, "capture.output(res)"))
    assert lines(r.summary(ours)) == list(in_r(R, function, df, "capture.output(summary(res))"))


def test_generated_tables_signs_included(R):
    rng = np.random.default_rng(0)
    tables = [random_table(rng, *rng.integers(3, 12, 2)) for _ in range(60)]
    signs = [signs_against(r.dudi_coa(df), in_r(R, "coa", df)) for df in tables]
    assert (np.array(signs) == 1).all(axis=1).sum() >= 58


def test_generated_answers_signs_included(R):
    rng = np.random.default_rng(0)
    surveys = [random_answers(rng, 40, rng.integers(2, 5, 4)) for _ in range(40)]
    signs = [signs_against(r.dudi_acm(df), in_r(R, "acm", df)) for df in surveys]
    assert (np.array(signs) == 1).all(axis=1).sum() >= 39


def test_weights_and_an_empty_row(R):
    answers = random_answers(np.random.default_rng(1), 30, [3, 2, 4])
    weighted = in_r(R, "acm", answers, arguments=", row.w = 1:30, nf = 3")
    signs_against(r.dudi_acm(answers, np.arange(1, 31), nf=3), weighted)
    table = fp.datasets.commutes()
    table.iloc[2] = 0
    signs_against(r.dudi_coa(table), in_r(R, "coa", table))


def test_bad_input_is_named():
    with pytest.raises(fp.InputError, match="column 'sex', row 4 is missing"):
        r.dudi_acm(fp.datasets.penguins()[["species", "sex"]])
    with pytest.raises(fp.InputError, match="no axis"):
        r.dudi_coa([[1, 2], [2, 4]])


def test_syntactic_names(R):
    names = [
        "a b",
        "a.b",
        "a.b",
        "a.b.1",
        "1x",
        "_y",
        ".2",
        "if",
        "",
        "é ç",
        "NA",
        "X",
        "...",
        "a-",
    ]
    theirs = R("make.names(x, unique = TRUE)", x=np.array(names, dtype=object))
    assert list(syntactic_names(names)) == list(theirs)
