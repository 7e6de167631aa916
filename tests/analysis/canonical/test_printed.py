"""Every table of the textbook examples: brothers, penguins, Linnerud and the IQ report."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import furtado_py as fp
from tests.canonical_support import BILL, BODY, pair_signs, penguins
from tests.support import assert_close, assert_printed

NCSS = json.loads(Path(__file__).with_name("ncss_iq.json").read_text())
X, Y = ["Test1", "Test2", "Test3"], ["Test4", "Test5", "IQ"]


def test_brothers():
    fit = fp.canonical_correlation_from_matrix(fp.datasets.brothers(), p=2, n=25)
    assert_close(fit.correlations, [0.75, 0.25])
    for own in (fit.x, fit.y):
        assert_printed(own.coefficients, "0.559 1.118 0.559 -1.118")
        assert_printed(own.loadings, "0.894 0.447 0.894 -0.447")
        assert_printed(own.cross_loadings, "0.671 0.112 0.671 -0.112")
        assert_close(own.variance_extracted, [0.8, 0.2])
        assert_close(own.redundancy, [0.45, 0.0125])
        assert_close(own.cumulative_redundancy, [0.45, 0.4625])
    table = fit.test("bartlett").drop(columns="df2")
    assert_printed(table, "0.410 19.16 4 0.0007 0.9375 1.39 1 0.24")
    assert fit.pairs_to_keep() == fit.pairs_to_keep(test="bartlett") == 1
    assert fit.pairs_to_keep(0.3) == 2


def test_penguins():
    with pytest.warns(fp.FurtadoWarning, match="Left out 2 incomplete rows"):
        fit = fp.canonical_correlation(BILL, BODY, data=fp.datasets.penguins())
    fit = fit.orient("flipper_length_mm")
    between = fit.correlation_matrix.to_numpy()[np.triu_indices(4, 1)]
    assert_printed(between, "-0.24 0.66 0.60 -0.58 -0.47 0.87")
    assert_printed(fit.correlations, "0.791 0.100")
    table = fit.test("bartlett").drop(columns="df2")
    assert_printed(table, "0.37 336.355 4 1.5e-71 0.99 3.409 1 0.065")
    assert_printed([fit.x.loadings[1], fit.y.loadings[1]], "0.828 -0.739 1.000 0.865")
    assert_printed([fit.x.cross_loadings[1], fit.y.cross_loadings[1]], "0.656 -0.585 0.791 0.684")
    assert_printed([fit.x.redundancy[1], fit.y.redundancy[1]], "0.39 0.55")
    assert_printed([fit.x.variance_extracted[1], fit.y.variance_extracted[1]], "0.62 0.87")
    assert (fit.n, fit.n_incomplete, fit.pairs_to_keep()) == (342, 2, 1)


def test_penguins_by_species_show_simpsons_paradox():
    fits = fp.canonical_correlation(BILL, BODY, data=penguins(), by="species").orient(BODY[0])
    assert list(fits) == ["Adelie", "Chinstrap", "Gentoo"]
    assert_printed(fits.correlations[1], "0.68 0.67 0.83")
    printed = """0.82 0.81 0.87 0.828
                 0.85 0.97 0.94 -0.739
                 0.56 0.88 0.92 1.000
                 0.99 0.93 0.93 0.865"""
    assert_printed(fits.summary()["group_loadings"], printed)


def test_exercise_one_variable_gives_the_multiple_correlation():
    soils = fp.datasets.soils()
    design = np.column_stack([np.ones(13), soils[["SB", "t"]]])
    fitted = design @ np.linalg.lstsq(design, soils.Ca)[0]
    fit = fp.canonical_correlation("Ca", ["SB", "t"], data=soils)
    assert_close(fit.correlations, np.corrcoef(fitted, soils.Ca)[0, 1])


def test_exercise_a_high_correlation_with_little_redundancy():
    loadings = np.array([0.35, 0.20, -0.25])
    rest = 1 - loadings**2
    # Any two more columns that complete each variable's variance give a matrix with these loadings.
    others = np.sqrt(rest)[:, None] * np.array([[1, 0], [0, 1], [0.6, 0.8]])
    pattern = np.column_stack([loadings, others])
    between = pattern @ np.diag([0.9, 0.3, 0.1]) @ np.eye(3, 4)
    s = np.block([[pattern @ pattern.T, between], [between.T, np.eye(4)]])
    own = fp.canonical_correlation_from_matrix(s, p=3, n=100).x
    assert_close(own.cross_loadings[1], [0.315, 0.18, -0.225])
    assert_close([own.variance_extracted[1], own.redundancy[1]], [0.075, 0.06075])


def test_exercise_linnerud(R):
    data = fp.datasets.linnerud()
    x, y = data[["Chins", "Situps", "Jumps"]], data[["Weight", "Waist", "Pulse"]]
    fit = fp.canonical_correlation(x, y)
    source = """
        k <- cancor(x, y); u <- as.matrix(x) %*% k$xcoef; v <- as.matrix(y) %*% k$ycoef
        list(rho = k$cor, x = colMeans(cor(x, v)^2), y = colMeans(cor(y, u)^2))"""
    theirs = R(source, x=x, y=y)
    assert_close(fit.correlations, theirs["rho"])
    assert_close([fit.x.redundancy, fit.y.redundancy], [theirs["x"], theirs["y"]])
    assert fit.correlations[1] > 0.79
    assert fit.pairs_to_keep(test="bartlett") == 0


def test_the_iq_report():
    fit = fp.canonical_correlation(X, Y, data=fp.datasets.iq())
    tables = fit.summary().tables
    # NCSS prints the last mean, 1085/15, as 72.33334.
    assert_printed(tables["descriptives"].loc[Y + X[:2], "Mean"], NCSS["mean_yx"][:5])
    assert_close(fit.x.means["Test3"], 1085 / 15)
    assert_printed(tables["descriptives"].loc[Y + X, "Standard deviation"], NCSS["sd_yx"])
    assert_printed(tables["correlation_matrix"].loc[Y + X, Y + X], NCSS["corr_yx"])
    keys = ["cor", "cor2", "rao_F", "rao_df1", "rao_df2", "rao_p", "wilks"]
    assert_printed(
        tables["correlations"].drop(columns="Exact p-value").T, [NCSS[key] for key in keys]
    )
    keys = ["x_extracted_pct", "x_redundancy_pct", "y_redundancy_pct", "y_extracted_pct"]
    assert_printed(tables["variance_explained"]["%"], [NCSS[key] for key in keys])
    running = "37.4 62.2 100.0 37.1 42.5 42.8 37.2 44.3 44.5 37.6 69.7 100.0"
    assert_printed(tables["variance_explained"]["Cumulative %"], running)
    signs = pair_signs(fit.x.standardized_coefficients, NCSS["xcoef_std"])
    structure, scores = tables["structure"], tables["scores"]
    for key, table in {
        "xcoef_std": tables["x_standardized_coefficients"],
        "ycoef_std": tables["y_standardized_coefficients"],
        "x_on_U": structure.loc[X, "U1":"U3"],
        "x_on_V": structure.loc[X, "V1":"V3"],
        "y_on_U": structure.loc[Y, "U1":"U3"],
        "y_on_V": structure.loc[Y, "V1":"V3"],
        "xscores": scores.loc[:, "U1":"U3"],
        "yscores": scores.loc[:, "V1":"V3"],
    }.items():
        assert_printed(table * signs, NCSS[key])


def test_the_summary_reads_as_text_and_as_html():
    data = fp.datasets.iq().rename(columns={"IQ": "<b>&"})
    fit = fp.canonical_correlation(data.iloc[:, :3], data.iloc[:, 3:])
    text, page = str(fit.summary()), fit.summary()._repr_html_()
    for figure in ("0.995600", "0.467461", "0.079810"):
        assert figure in text
        assert figure in page
    assert max(map(len, text.splitlines())) <= 100
    assert "<b>" not in page
    assert "&lt;b&gt;&amp;" in page
    assert "Correlações canônicas" in str(fit.summary("pt"))
    assert isinstance(fit.summary()["scores"], pd.DataFrame)
