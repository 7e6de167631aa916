"""The code on a page runs, and gives the fit's numbers."""

import numpy as np
import pandas as pd
import pytest

import furtado_py as fp
from furtado_py.report._code import code_of
from furtado_py.report._literals import PYTHON, names_of
from furtado_py.report._literals import R as R_SOURCE
from tests.report.cases import CANONICAL, CASES, NASTY, SIMPLE, fitted
from tests.support import assert_close


@pytest.fixture(params=[False, True], ids=["default", "rows"])
def include_data(request):
    return request.param


@pytest.fixture(params=CASES)
def case(request, include_data, tmp_path, monkeypatch):
    """A case's name, fit and code, in a folder that holds the files which the code asks for."""
    monkeypatch.chdir(tmp_path)
    fit = fitted(request.param)
    code = code_of(fit, None, include_data)
    exec("\n".join(code.saves), {"fit": fit, "np": np})
    return request.param, fit, code


def parts(fit):
    return [fit.pooled, *fit.values()] if isinstance(fit, fp.CanonicalGroups) else [fit]


def loadings(fit):
    return pd.concat([fit.x.loadings, fit.y.loadings]).to_numpy()


def aligned(theirs, ours):
    """The page says that a whole pair or axis may be reversed."""
    theirs = np.asarray(theirs).reshape(len(ours), -1)[:, : ours.shape[1]]
    return theirs * np.sign((theirs * np.asarray(ours)).sum(axis=0))


def test_the_python_code_gives_the_fit(case):
    name, fit, code = case
    exec("".join(code.python), scope := {})
    if name in CANONICAL:
        again = [value for key, value in scope.items() if key.startswith(("fit", "correlations"))]
        for theirs, ours in zip(
            [p for each in again for p in parts(each)], parts(fit), strict=True
        ):
            assert_close(getattr(theirs, "correlations", theirs), ours.correlations)
            if isinstance(theirs, fp.CanonicalFit):
                assert_close(loadings(theirs), loadings(ours), 1e-9)
            if ours.has_tests:
                assert_close(theirs.test()["pvalue"], ours.test()["pvalue"], 1e-8)
    elif "fit" in scope:
        assert_close(scope["fit"].percent, fit.percent)
        for side in ("rows", "columns") if name in SIMPLE else ("categories", "individuals"):
            theirs, ours = getattr(scope["fit"], side), getattr(fit, side)
            assert_close(theirs.principal, ours.principal)
            assert_close(theirs.supplementary.principal, ours.supplementary.principal)
    else:
        ours = fit.categories.principal
        assert_close(scope["inertias"], fit.inertias)
        if not ours.empty:
            assert_close(aligned(scope["coordinates"], ours), ours, 1e-8)


def test_the_r_code_gives_the_fit(case, R, tmp_path):
    name, fit, code = case
    (tmp_path / "script.R").write_text("".join(code.r), "utf-8")

    def value(expression):
        run = "e <- new.env(); capture.output(source('script.R', e, encoding = 'UTF-8'))"
        return R(f"{run}; with(e, {expression})")

    if name in CANONICAL:
        results = value("c(list(result), if (exists('groups', inherits = FALSE)) unname(groups))")
        for theirs, ours in zip(results, parts(fit), strict=True):
            both = np.vstack([theirs["x_loadings"], theirs["y_loadings"]])
            assert_close(theirs["correlations"], ours.correlations)
            assert_close(aligned(both, loadings(ours)), loadings(ours), 1e-9)
            if ours.has_tests:
                # CCP takes its p-values from the lower tail, so their error is absolute.
                assert theirs["pvalues"] == pytest.approx(
                    ours.test()["pvalue"].to_numpy(), abs=1e-12
                )
    elif fit.inertias.empty:
        assert value("test$statistic" if name in SIMPLE else "length(inertias)").item() < 1e-20
    else:
        ours = (fit.columns if name in SIMPLE else fit.categories).principal
        inertias, theirs = value(
            f"list(inertias, {'fit$col$coord' if name in SIMPLE else 'coordinates'})"
        )
        assert_close(inertias, fit.inertias, 1e-9)
        assert_close(aligned(theirs, ours), ours, 1e-8)


def test_a_page_holds_the_rows_only_on_request(tmp_path, include_data):
    data = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 3)).round(5), columns=list("abc"))
    answers = (data > 0).assign(age=np.resize(["young", "old"], 40))
    for fit, private in (
        (fp.canonical_correlation("a", ["b", "c"], data=data), str(data.a[39])),
        (fp.multiple_correspondence(answers, supplementary_variables="age"), "quali.sup"),
    ):
        fp.write_report(fit, tmp_path / "page.html", include_data=include_data)
        assert (private in (tmp_path / "page.html").read_text("utf-8")) == include_data


def test_any_text_is_one_string_in_python():
    assert eval(PYTHON.literal(NASTY)) == NASTY


def test_any_text_is_one_string_in_r(R):
    assert list(R(R_SOURCE.literal(NASTY))) == NASTY


def test_names_are_distinct_and_not_empty():
    assert names_of([1, "1", "", ("a", 2)]) == ["1", "1 (2)", "X", "a:2"]


def test_a_recipe_is_the_python_code_and_saves_what_r_reads(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = np.random.default_rng(0).integers(1, 9, (150, 150))
    np.save("mine.npy", table)
    recipe = "import numpy\nfit = fp.correspondence(numpy.load('mine.npy'))"
    code = code_of(fp.correspondence(table), recipe)
    exec("".join(code.python), {})
    assert recipe in code.python.analysis and not code.saves
    assert "counts.txt" in code.r.data and np.array_equal(np.loadtxt("counts.txt"), table)
