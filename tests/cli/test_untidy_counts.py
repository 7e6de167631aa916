"""Tables with margins, long counts and marks of thousands, in the command and in Python."""

import io
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import furtado_py as fp
from furtado_py import r
from furtado_py.errors import FurtadoWarning, InputError
from tests.support import assert_close

CLEAN = pd.DataFrame([[10, 5, 3], [2, 8, 4], [1, 2, 9]], list("xyz"), list("ABC"))
SUMS = CLEAN.sum(axis=1)
PERCENT = (100 * SUMS / SUMS.sum()).round(1)
LONG = CLEAN.stack().rename_axis(["Var1", "Var2"]).reset_index(name="Freq")


def text(lines):
    return lines.replace(" / ", "\n") + "\n"


def inertias(table=CLEAN):
    return fp.correspondence(np.asarray(table)).inertias.to_numpy()


@pytest.mark.parametrize("transposed", [False, True])
@pytest.mark.parametrize(
    "margins",
    [
        {"Total": SUMS, "%": PERCENT},
        {"Total": SUMS, "%": PERCENT.round()},
        {"Soma": SUMS, "part": (PERCENT / 100).round(2)},
        {"N": SUMS},
        {"n": SUMS, "%": PERCENT},
    ],
)
def test_totals_and_their_percentages_are_left_out(furtado, margins, transposed):
    table = CLEAN.assign(**margins).T if transposed else CLEAN.assign(**margins)
    with pytest.warns(FurtadoWarning, match="of totals is left out|percentage"):
        assert_close(fp.correspondence(table).inertias.to_numpy(), inertias())
    assert_close(furtado("ca data.csv --json", file=table.to_csv()).json["inertias"], inertias())
    for function in (r.ca, r.CA):
        with pytest.warns(FurtadoWarning, match="totals"):
            function(table)


def test_subtotals_and_a_total_row_under_rounded_percentages():
    table = CLEAN[["A", "B"]].assign(Subtotal=CLEAN.A + CLEAN.B, C=CLEAN.C, Total=SUMS)
    table["%"] = [40.9, 31.8, 27.2]
    table.loc["Total"] = [*table.sum().iloc[:-1], 100]
    with pytest.warns(FurtadoWarning, match="of totals is left out|percentage"):
        assert_close(fp.correspondence(table).inertias.to_numpy(), inertias())


def test_a_total_is_known_under_any_name():
    table = pd.concat([CLEAN.sum().to_frame("Brasil").T, CLEAN])
    with pytest.warns(FurtadoWarning, match="A row of totals is left out: 'Brasil'"):
        assert_close(fp.correspondence(table).inertias.to_numpy(), inertias())
    assert len(fp.correspondence(table, summary_rows=False).rows) == 4
    with pytest.warns(FurtadoWarning, match="'Brasil' holds the table's totals"):
        r.ca(table)


@pytest.mark.parametrize(
    "columns",
    [
        {"S": [4, 5, 6], "N": [4, 5, 6]},
        {"a": [1, 2], "b": [2, 1], "c": [3, 3]},
        {"A": [10, 20, 30], "B": [7, 3, 9]},
        {"A": [1, 2, 3], "B": [7, 3, 9], "Total agreement": [2, 2, 1]},
    ],
)
def test_plain_tables_pass_in_silence(columns):
    assert len(fp.correspondence(pd.DataFrame(columns)).columns) == len(columns)


@pytest.mark.parametrize("normalize", [False, "index", "columns", "all"])
def test_margins_of_a_crosstab(furtado, normalize):
    def crossed(margins):
        cells = LONG.Var1, LONG.Var2, LONG.Freq
        return pd.crosstab(*cells, aggfunc="sum", margins=margins, normalize=normalize)

    with pytest.warns(FurtadoWarning, match="of totals is left out: 'All'"):
        assert_close(fp.correspondence(crossed(True)).inertias.to_numpy(), inertias(crossed(False)))
    run = furtado("ca data.csv --json", file=crossed(True).to_csv())
    assert_close(run.json["inertias"], inertias(crossed(False)))
    assert "as data" not in run.err


def test_long_counts_are_not_taken_for_cases(furtado):
    run = furtado("ca data.csv --rows Var1 --columns Var2 --json", file=LONG.to_csv(index=False))
    assert_close(run.json["inertias"], inertias())
    thrice = pd.concat([LONG.assign(Var3=level) for level in "uvw"])
    for frame in (LONG, thrice, LONG.rename(columns={"Freq": 0})):
        with pytest.warns(FurtadoWarning, match="was taken for the counts"):
            fit = fp.correspondence("Var1", "Var2", data=frame)
        assert_close(fit.inertias.to_numpy(), inertias())
    with pytest.raises(InputError, match=r"exactly once.*Set counts.*'people'"):
        fp.correspondence("Var1", "Var2", data=LONG.rename(columns={"Freq": "people"}))


def test_cases_with_a_variable_called_n_stay_cases():
    cases = LONG.loc[LONG.index.repeat(LONG.Freq), ["Var1", "Var2"]]
    cases = cases.assign(id=range(len(cases)), n=np.arange(len(cases)) % 3)
    assert_close(fp.correspondence("Var1", "Var2", data=cases).inertias.to_numpy(), inertias())


def test_grouped_sizes_are_unstacked():
    assert_close(fp.correspondence(CLEAN.stack()).inertias.to_numpy(), inertias())
    assert_close(fp.total_inertia(CLEAN.stack().to_frame()), inertias().sum())


def test_long_counts_weigh_a_multiple_analysis(furtado):
    right = fp.multiple_correspondence(LONG, weights="Freq").inertias.to_numpy()
    for chosen in ("", "--variables Var1 Var2"):
        run = furtado(f"mca data.csv --json {chosen}", file=LONG.to_csv(index=False))
        assert_close(run.json["inertias"], right)
        assert "'Freq' was taken for the counts" in run.err
    with pytest.warns(FurtadoWarning, match="'Freq' was taken for the counts"):
        assert_close(fp.multiple_correspondence(LONG).inertias.to_numpy(), right)


def test_long_counts_of_coded_variables(furtado):
    file = text("a,b,n / 1,1,10 / 1,2,3 / 2,1,4 / 2,2,9 / 3,1,5 / 3,2,5")
    right = inertias([[10, 3], [4, 9], [5, 5]])
    assert_close(furtado("ca data.csv --json", file=file).json["inertias"], right)
    with pytest.warns(FurtadoWarning, match="'n' was taken for the counts"):
        assert_close(fp.correspondence(pd.read_csv(io.StringIO(file))).inertias.to_numpy(), right)
    assert "--counts" in furtado("ca data.csv", file=file.replace("n", "people", 1)).refusal
    assert len(furtado("ca data.csv --columns a b people --json").json["inertias"]) == 2


def test_the_command_and_the_library_agree_on_a_first_column_of_numbers(furtado):
    years = CLEAN.set_axis(pd.Index([2019, 2020, 2021], name="year"))
    assert fp.correspondence(years.reset_index()).table.equals(years.astype(float))
    doses = CLEAN.set_axis(pd.Index([0, 10, 20], name="mg"))
    with pytest.raises(InputError, match=r"'mg', could hold row labels.*row_labels=True"):
        fp.correspondence(doses.reset_index())
    assert "--row-labels yes" in furtado("ca data.csv", file=doses.to_csv()).refusal
    for word, choice, table in [("yes", True, doses), ("no", False, doses.reset_index())]:
        fit = fp.correspondence(doses.reset_index(), row_labels=choice)
        assert_close(fit.inertias.to_numpy(), inertias(table))
        assert_close(
            furtado(f"ca data.csv --json --row-labels {word}").json["inertias"], fit.inertias
        )


def test_what_reset_index_leaves_of_a_crosstab_is_not_counted():
    codes = CLEAN.set_axis(pd.Index([1, 2, 5], name="nota")).rename_axis(columns="escola")
    with pytest.raises(InputError, match="row_labels"):
        fp.correspondence(codes.reset_index())


@pytest.mark.parametrize(
    ("lines", "n"),
    [
        ("g;A;B;C / x;1.000;2.500;3.100 / y;2.200;8.000;4.000 / z;1.100;2.300;9.000", 33200),
        ("g;A;B / x;1'200;250 / y;2’220;800 / z;110;230", 4810),
    ],
)
def test_thousands_among_counts(furtado, lines, n):
    assert furtado("ca data.csv --json", file=text(lines)).json["n"] == n


@pytest.mark.parametrize(("sep", "mark"), [(" ", "."), (",", "."), (";", ",")])
def test_counts_that_could_be_decimals_are_refused(furtado, sep, mark):
    file = text("g;A;B / x;1_200;250 / y;2_220;800 / z;1_110;230")
    assert (
        "--decimal"
        in furtado("ca data.csv", file=file.replace(";", sep).replace("_", mark)).refusal
    )
    other = ",."[mark == ","]
    assert furtado(f"ca data.csv --json --decimal {other}").json["n"] == 5810


@pytest.mark.parametrize("cells", [("n.d.", "X"), ("<5", "<5")])
def test_words_among_counts_are_refused_by_cell(furtado, cells):
    file = text("g;A;B;C / x;{};250;310 / y;{};800;400 / z;110;230;900").format(*cells)
    refusal = furtado("ca data.csv", file=file).refusal
    assert "'A'" in refusal
    assert "'x'" in refusal or "'y'" in refusal


def test_a_category_that_equals_the_mean_is_kept(furtado):
    file = text("renda,A,B,C / Alta,10,5,3 / Baixa,2,7,5 / Média,6,6,4")
    run = furtado("ca data.csv --json", file=file)
    assert (run.json["n"], "Note" in run.err) == (48, False)
    run = furtado("ca data.csv --json", file=file.replace("6,6,4", "6,6.5,4").replace("2,7", "2,8"))
    assert "'Média' looks like a mean" in run.refusal
    assert furtado("ca data.csv --json --summary-rows no").json["n"] == 49.5


def test_the_blank_row_of_a_pivot_table_is_left_out(furtado):
    file = text(
        "Row Labels,A,B,C,(blank),Grand Total / x,10,5,3,,18 / y,2,8,4,,14 / z,1,2,9,,12 / "
        "(blank),,,,, / Grand Total,13,15,16,,44"
    )
    assert_close(furtado("ca data.csv --json", file=file).json["inertias"], inertias())


def test_messages_name_the_cause(furtado):
    file = text("g,A,B,C / x,10,5,3 / y,2,8,4 / {},1,2,9")
    assert "it repeats 'x'" in furtado("ca data.csv", file=file.format("x")).refusal
    survey = "id,a,b\n" + "".join(f"{i},u{i % 2},v{i % 3}\n" for i in range(30))
    assert "--measurements" in furtado("mca data.csv", file=survey).refusal
    assert "live R" in furtado("check --help").out


def test_the_penguins_categories_fit_one_table(furtado):
    assert furtado("mca --example penguins").out.count("variable level") == 1


def test_a_notice_is_said_once_on_one_screen():
    command = [sys.executable, "-m", "furtado_py", "mca", "--example", "penguins"]
    run = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=True)
    assert run.stdout.count(b"issing answer") == 1
