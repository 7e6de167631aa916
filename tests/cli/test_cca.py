import unicodedata

import numpy as np
import pytest

import furtado_py as fp
from tests.support import assert_close

SOILS = fp.datasets.soils().set_axis(["Cálcio", "Magnésio", "T", "t"], axis=1)
PENGUINS = {"x": ["bill_length_mm", "bill_depth_mm"], "y": ["flipper_length_mm", "body_mass_g"]}


def penguins(**options):
    with pytest.warns(fp.FurtadoWarning, match="incomplete|missing"):
        return fp.canonical_correlation(**PENGUINS, data=fp.datasets.penguins(), **options)


def test_the_report_of_a_file(furtado):
    iq = fp.datasets.iq().to_csv(index=False)
    run = furtado("cca data.csv --x Test1 Test2 Test3 --y Test4 Test5 IQ", file=iq)
    assert run.status == 0
    assert all(value in run.out for value in ["0.995600", "0.467461", "0.079810"])
    assert run.err == "Read data.csv: 15 rows, 6 columns (commas; utf-8).\n"


def test_json_has_every_digit(furtado):
    fit = fp.canonical_correlation(["Ca", "Mg"], ["SB", "t"], data=fp.datasets.soils())
    result = furtado("cca --example soils --json --scores").json
    assert result["correlations"] == fit.correlations.tolist()
    assert result["y"]["coefficients"] == fit.y.coefficients.to_numpy().tolist()
    assert result["x"]["scores"] == fit.x.scores.to_numpy().tolist()
    assert [step["pvalue"] for step in result["tests"]["wilks"]] == fit.test()["pvalue"].tolist()
    assert result["tests"]["bartlett"][0]["df2"] is None


@pytest.mark.parametrize(
    "typed, names",
    [
        (["CÁLCIO", "magnesio"], ["Cálcio", "Magnésio"]),
        ([unicodedata.normalize("NFD", "Magnésio")], ["Magnésio"]),
        (["calcio:T"], ["Cálcio", "Magnésio", "T"]),
        (["T:Magnésio"], ["T", "Magnésio"]),
        (["Cálcio,T"], ["Cálcio", "T"]),
        (["Cálcio".encode().decode("ascii", "surrogateescape")], ["Cálcio"]),
    ],
)
def test_names_as_people_type_them(furtado, typed, names):
    run = furtado("cca data.csv --json --y t --x", *typed, file=SOILS.to_csv())
    assert (run.json["x"]["names"], run.json["y"]["names"]) == (names, ["t"])


@pytest.mark.parametrize(
    "words, message",
    [
        ("data.csv --x Calcium --y t", "--x: there is no 'Calcium'. Did you mean 'Cálcio'?"),
        ("data.csv --x Cálcio:zz --y t", "there is no 'zz'. The names are 'Cálcio', 'Magnésio'"),
        ("data.csv --x Cálcio --y ť", "could be any of 'T', 't'"),
        ("data.csv --x Cálcio", "--x and --y"),
        ("data.csv --x t --y t", "'t'"),
        ("data.csv --x T --y t --by T:t", "--by takes one name"),
        ("data.csv --x T --y t --orient Cálcio", "--orient: there is no 'Cálcio'"),
        ("data.csv --x T --y t --ridge 1 2 3", "ridge must be"),
        ("data.csv --x T --y t --bootstrap many", "expected a whole number"),
        ("--x T --y t data.csv", "Give a FILE"),
        ("absent.csv --x T --y t", "Cannot read absent.csv"),
        ("--example streaming", "invalid choice"),
        ("--example soils --sep ;", "--sep is for a file"),
        ("--example brothers --bootstrap", "--bootstrap needs the rows"),
    ],
)
def test_bad_input_gets_one_message(furtado, words, message):
    assert message in furtado(f"cca {words}", file=SOILS.to_csv()).refusal


def test_a_mistyped_cell_is_named_by_its_row(furtado):
    run = furtado("cca data.csv --x a --y b", file="a;b\n1,5;2\n2,5;3\n3,5x;4\n4;7\n5;1\n")
    assert "3,5x" in run.refusal


@pytest.mark.parametrize(
    "text, sets",
    [
        ("1\n.60 1\n.65 .55 1\n.55 .65 .60 1\n", "--x V1:V2 --y V3:V4"),
        ("a;1\nb;0,60;1\nc;0,65;0,55;1\nd;0,55;0,65;0,60;1\n", "--x a b --y c d"),
        ("a,b,c,d\n1,.6,.65,.55\n.6,1,.55,.65\n.65,.55,1,.6\n.55,.65,.6,1\n", "--x a b --y c d"),
        (",a,b,c,d\na,1,.6,.65,.55\nb,,1,.55,.65\nc,,,1,.6\nd,,,,1\n", "--x a b --y c d"),
        ("a,b,c,d\n1,0,0,0\n.6,1,0,0\n.65,.55,1,0\n.55,.65,.6,1\n", "--x a b --y c d"),
        ("a 1 0 0 0\nb .6 1 0 0\nc .65 .55 1 0\nd .55 .65 .6 1\n", "--x a b --y c d"),
    ],
)
def test_a_matrix_file(furtado, text, sets):
    result = furtado(f"cca data.csv {sets} --n 25 --json", file=text).json
    assert_close(result["correlations"], [0.75, 0.25])
    untested = furtado(f"cca data.csv {sets} --json").json
    assert untested["correlations"] == result["correlations"]
    assert untested["n"] is None and "tests" not in untested


def test_groups(furtado):
    run = furtado("cca --example penguins --by SPECIES --json")
    fits = penguins(by="species")
    assert run.json["correlations"] == {key: list(fit.correlations) for key, fit in fits.items()}
    assert run.json["pooled"]["n_incomplete"] == 2
    assert [line[:5] for line in run.err.splitlines()] == ["Read ", "Note:"]


@pytest.mark.parametrize(
    "words, options",
    [
        ("--partial species", {"partial": ["species"]}),
        ("--weights year", {"weights": "year"}),
        ("--ridge 0.5 2", {"ridge": (0.5, 2)}),
        ("--ridge cv", {"ridge": "cv"}),
    ],
)
def test_options_of_the_analysis(furtado, words, options):
    result = furtado(f"cca --example penguins --json {words}").json
    assert result["correlations"] == penguins(**options).correlations.tolist()


def test_orient(furtado):
    result = furtado("cca --example iq --json --orient iq").json
    assert np.min(result["y"]["loadings"][2]) > 0


def test_resampling_follows_the_seed(furtado):
    words = "cca --example linnerud --permutations 99 --bootstrap 50 --cross-validate --seed 7"
    result = furtado(f"{words} --confidence 0.8 --json").json
    data = fp.datasets.linnerud()
    fit = fp.canonical_correlation(result["x"]["names"], result["y"]["names"], data=data)
    pvalues = fit.permutation_test(n_resamples=99, rng=7)["pvalue"]
    lows = fit.bootstrap(n_resamples=50, rng=7, confidence=0.8).correlations["low"]
    held_out = fit.cross_validate(rng=7)["held_out"]
    assert [step["pvalue"] for step in result["permutation_test"]] == pvalues.tolist()
    assert [pair["low"] for pair in result["bootstrap"]["correlations"]] == lows.tolist()
    assert [pair["held_out"] for pair in result["cross_validation"]] == held_out.tolist()
    text = furtado(f"{words} --confidence 0.8").out
    assert all(f"{value:.3f}"[:-1] in text for value in [pvalues.iloc[0], lows[1], held_out[1]])
