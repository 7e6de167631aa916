import pandas as pd
import pytest

import furtado_py as fp
from tests.support import assert_close

TABLE = fp.datasets.commutes().rename_axis("district")
FIT = fp.correspondence(TABLE)
LONG = TABLE.stack().rename_axis(["district", "mode"]).reset_index(name="n")
CASES = LONG.loc[LONG.index.repeat(LONG["n"]), ["district", "mode"]]
YEARS = TABLE.set_axis(range(2015, 2021))
ANSWERS = fp.datasets.penguins()[["species", "island", "sex"]]


@pytest.mark.parametrize(
    "text, words",
    [
        (TABLE.to_csv(), ""),
        (TABLE.reset_index().iloc[:, ::-1].to_csv(index=False), ""),
        (TABLE.assign(remarks="seen").to_csv(), ""),
        (TABLE.assign(other=5).to_csv(), "--columns walk:car"),
        (TABLE.assign(blank=None).to_csv(), ""),
        (TABLE.to_csv(), "--rows district"),
        (TABLE.to_csv(index=False, header=False), ""),
        (TABLE.map("{:03d}".format).to_csv(), ""),
        ((TABLE * 100).map("{:,}".format).to_csv(sep=";").replace(",", "."), ""),
        (TABLE.assign(Total=TABLE.sum(axis=1)).to_csv(), ""),
        (YEARS.rename_axis("ano").to_csv(), ""),
        (YEARS.rename_axis("cohort").to_csv(), "--row-labels yes"),
        (YEARS.rename_axis("cohort").to_csv(), "--rows cohort"),
        (YEARS.T.to_csv(index_label="mode"), ""),
        (LONG.to_csv(index=False), ""),
        (LONG.assign(m=1).to_csv(), "--rows district --columns mode --counts n"),
        (CASES.to_csv(index=False), ""),
        (CASES.assign(age=30).to_csv(index=False), "--rows mode --columns district"),
    ],
)
def test_each_shape_of_the_data_gives_the_tables_inertias(furtado, text, words):
    assert_close(furtado(f"ca data.csv --json {words}", file=text).json["inertias"], FIT.inertias)


@pytest.mark.parametrize(
    "text, words, message",
    [
        (YEARS.rename_axis("cohort").to_csv(), "", "'cohort', could hold row labels or counts"),
        ("dose,a,b\n0,5,9\n10,7,3\n20,8,1\n", "", "--row-labels"),
        ("size,a,b\n1,5,9\n2,7,3\n3+,8,1\n", "", "--row-labels"),
        (CASES.assign(age=30).to_csv(index=False), "", "--rows and --columns"),
        (fp.datasets.penguins().to_csv(), "", "--rows and --columns"),
        (TABLE.to_csv().replace("74", "7a"), "", "'7a'"),
        (TABLE.to_csv().replace("74", "-"), "", "'Centre'"),
        (TABLE.to_csv(), "--counts car", "--counts goes with"),
        (TABLE.to_csv(), "--supplementary-rows center", "Did you mean 'Centre'"),
    ],
)
def test_what_may_not_be_a_table_is_refused(furtado, text, words, message):
    assert message in furtado(f"ca data.csv {words}", file=text).refusal


@pytest.mark.parametrize("text", [TABLE.to_csv(), LONG.to_csv(index=False)])
def test_supplementary_points_and_axes(furtado, text):
    words = "--supplementary-rows campus --supplementary-columns CAR --axes 2 --json"
    result = furtado(f"ca data.csv {words}", file=text).json
    fit = fp.correspondence(TABLE, 2, ["Campus"], ["Car"])
    assert_close(result["inertias"], fit.inertias)
    assert result["rows"]["supplementary"]["labels"] == ["Campus"]
    assert_close(
        result["columns"]["supplementary"]["principal"], fit.columns.supplementary.principal
    )


def test_the_monte_carlo_test_and_the_ellipses(furtado):
    words = "ca --example streaming --monte-carlo 999 --ellipses 50 --seed 3"
    result, fit = furtado(f"{words} --json").json, fp.correspondence(fp.datasets.streaming())
    pvalue = fit.monte_carlo_test(n_resamples=999, rng=3).pvalue
    assert result["monte_carlo_test"]["pvalue"] == pvalue
    assert result["ellipses"]["rows"] == fit.ellipses(n_resamples=50, rng=3).rows.to_dict("list")
    assert f"{pvalue:.6f}" in furtado(words).out


@pytest.mark.parametrize("method", ["indicator", "burt", "benzecri", "greenacre"])
def test_multiple_analysis_of_a_file_and_of_the_example(furtado, method):
    fit = fp.multiple_correspondence(ANSWERS, method, n_axes=1)
    for source in ["data.csv", "--example penguins"]:
        run = furtado(
            f"mca {source} --method {method} --axes 1 --json", file=ANSWERS.to_csv(index=False)
        )
        assert_close(run.json["inertias"], fit.inertias)


def test_an_undetermined_joint_analysis_is_refused(furtado):
    assert "'greenacre'" in furtado("mca --example penguins --method joint").refusal


def test_measurements_exclusions_and_descriptions(furtado):
    words = "mca --example penguins --measurements body_mass_g --exclude sex=NA --describe 1"
    birds = fp.datasets.penguins()[[*ANSWERS, "body_mass_g"]]
    fit = fp.multiple_correspondence(birds, measurements="body_mass_g", exclude="NA")
    result = furtado(f"{words} --json").json
    assert result["excluded"] == [["sex", "NA"]]
    assert_close(result["measurements"]["correlations"], fit.measurements)
    assert_close(result["categories"]["v_tests"], fit.categories.v_tests)
    assert result["descriptions"][0]["positive"] == list(map(list, fit.describe(1).positive))
    assert "It correlates with 'body_mass_g'" in " ".join(furtado(words).out.split())


def test_many_whole_numbers_are_categories_only_when_named(furtado):
    file = ANSWERS.assign(age=ANSWERS.index % 30 + 18).to_csv(index=False)
    assert "--measurements" in furtado("mca data.csv", file=file).refusal
    named = furtado("mca data.csv --variables species age --json")
    assert len(named.json["categories"]["labels"]) == 33


def test_the_options_of_a_multiple_analysis(furtado):
    words = "--variables species island --supplementary-variables sex --weights year --axes 2"
    run = furtado(f"mca --example penguins {words} --supplementary-individuals 1:3 --scores --json")
    fit = fp.multiple_correspondence(
        ANSWERS,
        n_axes=2,
        weights=fp.datasets.penguins()["year"],
        supplementary_variables="sex",
        supplementary_individuals=[0, 1, 2],
    )
    assert_close(run.json["individuals"]["principal"], fit.individuals.principal)
    assert run.json["individuals"]["supplementary"]["labels"] == [1, 2, 3]
    assert run.json["categories"]["supplementary"]["labels"][0] == ["sex", "female"]


def test_a_constant_answer_is_pointed_out(furtado):
    run = furtado("mca data.csv", file=ANSWERS.assign(remarks="seen").to_csv(index=False))
    assert "same answer to 'remarks'" in run.err


def test_a_column_of_identifiers_is_named(furtado):
    run = furtado("mca data.csv", file=ANSWERS.rename_axis("person").to_csv())
    assert "'person'" in run.refusal
    assert furtado("mca data.csv --row-labels yes").status == 0


def test_excluded_categories_match_as_names_do_and_leave_no_variable_constant(furtado, tmp_path):
    answers = fp.datasets.penguins()[["species", "island", "sex"]].dropna()
    answers.to_csv(file := tmp_path / "answers.csv", index=False)
    run = furtado("mca", str(file), "--exclude", "SEX=Male", "dream", "--json")
    assert sorted(map(tuple, run.json["excluded"])) == [("island", "Dream"), ("sex", "male")]
    assert "same answer" not in run.err
    assert "Did you mean 'sex=male'" in furtado("mca", str(file), "--exclude", "sex=mal").refusal


@pytest.mark.parametrize(
    "flags",
    [
        ["mca"],
        ["mca", "--variables", "species", "island"],
        ["ca", "--rows", "species", "--columns", "island"],
    ],
)
def test_a_level_that_totals_the_others_is_not_counted_twice(furtado, tmp_path, flags):
    cells = fp.datasets.penguins().value_counts(["species", "island", "sex"]).reset_index()
    both = cells.groupby(["species", "island"], as_index=False)["count"].sum().assign(sex="T")
    pd.concat([both, cells]).to_csv(file := tmp_path / "cells.csv", index=False)
    run = furtado(flags[0], str(file), *flags[1:], "--json")
    assert run.json["n"] == 333
    assert "Left out 'T' of 'sex', the total" in run.err
    assert (
        furtado(flags[0], str(file), *flags[1:], "--summary-rows", "no", "--json").json["n"] == 666
    )


def test_the_advice_of_cautions_names_flags(furtado):
    advice = [
        c["advice"] for c in furtado("cca", "--example", "penguins", "--json").json["cautions"]
    ]
    assert any("use --by or --partial" in text for text in advice)
