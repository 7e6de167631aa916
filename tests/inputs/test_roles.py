"""Which rows and columns are data: what values prove, what is refused, and what is left alone."""

import io
import warnings

import numpy as np
import pandas as pd
import pytest

import furtado_py as fp
from furtado_py.cli.wording import in_flags
from tests.support import assert_close

ROWS = "A,62,73,6 / B,73,44,48 / C,58,29,88 / D,9,28,37"
CLEAN = [[62, 73, 6], [73, 44, 48], [58, 29, 88], [9, 28, 37]]
RATINGS = pd.DataFrame(np.random.default_rng(0).integers(1, 6, (25, 4)), columns=list("abcd"))


@pytest.fixture(params=["file", "frame"])
def table(request, tmp_path):
    """table(lines): the frame that read_table, or pandas, makes of them."""

    def table(lines):
        text = lines.replace(" / ", "\n")
        if request.param == "frame":
            return pd.read_csv(io.StringIO(text))
        (tmp_path / "table.csv").write_text(text, encoding="utf-8")
        return fp.read_table(tmp_path / "table.csv", counts=True)

    with warnings.catch_warnings(action="ignore", category=fp.FurtadoWarning):
        yield table


@pytest.mark.parametrize(
    "lines",
    [
        f"g,a,b,c / {ROWS} / Mittelwert,50.5,43.5,44.75 / ,202,174,179",
        f"g,a,b,c / {ROWS} / Total,202,174,179 / %,36.4,31.4,32.3 / Fonte: pesquisa,,,",
        "g,a,b,c / Brasil,202,174,179 / Norte,135,117,54 / A,62,73,6 / B,73,44,48 / "
        "Sul,67,57,125 / C,58,29,88 / D,9,28,37",
        "g,a,ra,b,rb,c,rc / A,62,44,73,52,6,4 / B,73,44,44,27,48,29 / C,58,33,29,17,88,50 / "
        "D,9,12,28,38,37,50",
        "g,a,b,c,p / A,62,73,6,44% / B,73,44,48,44% / C,58,29,88,33% / D,9,28,37,12%",
        f"g,a,b,c / {ROWS} / Yht,202,174,179 / Ka,50,44,45",
        "Nº,a,b,c / 1,62,73,6 / 2,73,44,48 / 3,58,29,88 / 4,9,28,37",
        "g,a,b,c,none,sum / A,62,73,6,-,141 / B,73,44,48,-,165 / C,58,29,88,-,175 / D,9,28,37,-,74",
    ],
)
def test_what_its_values_prove_to_be_no_count_is_left_out(table, lines):
    assert_close(fp.correspondence(table(lines)).table, CLEAN)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("g,a,b,uf / A,62,73,11 / B,73,44,12 / C,58,29,13 / D,9,28,14", "'uf' could hold codes"),
        ("kz,g,a,b / 205,A,62,73 / 101,B,73,44 / 310,C,58,29", "'kz' could hold codes"),
        ("g,a,vuosi,b / A,62,2018,73 / B,73,2018,44 / C,58,2019,29", "could hold years"),
        ("g,a,b,area / A,62,73,1.5 / B,73,44,9.25 / C,58,29,3.1", "'area' looks like a rate"),
        ("g,a,b,kk / A,62,73,202103 / B,73,44,202103 / C,58,29,202103", "'kk' could hold codes"),
        ("g,a,b,p / A,62,73,100 / B,73,44,100 / C,5,2,100 / D,9,7,100", "hold percentages"),
        ("g,a,b,town_id / A,62,73,564 / B,73,44,49 / C,58,29,905", "'town_id' could hold codes"),
        ("g,a,b / A,62,- / B,73,44 / C,58,29", "dash='zero'"),
        ("x,y,z,Freq / 1,1,1,3 / 1,2,1,4 / 2,1,2,9", "'Freq' counts each combination"),
    ],
)
def test_a_suspicion_is_refused(table, lines, message):
    with pytest.raises(fp.InputError, match=message):
        fp.correspondence(table(lines))


@pytest.mark.parametrize("numbers", ["a,1,2,3", "1,2,3,4"])
@pytest.mark.parametrize("total", ["", " / Total,202,174,179"])
def test_a_second_header_that_numbers_the_columns_needs_the_option(table, numbers, total):
    lines = f"g,a,b,c / {numbers} / {ROWS}{total}"
    with pytest.raises(fp.InputError, match=r"second header that numbers.*summary_rows=True"):
        fp.correspondence(table(lines))
    frame = pd.read_csv(io.StringIO(lines.replace(" / ", "\n")))
    assert_close(fp.correspondence(frame, summary_rows=True).table, CLEAN)
    assert len(fp.correspondence(frame, summary_rows=False).rows) == len(frame)


def test_a_second_header_over_measurements_needs_the_option():
    soils = fp.datasets.soils().set_axis(list("abcd"), axis=1)
    frame = pd.concat([pd.DataFrame([[1, 2, 3, 4]], columns=soils.columns), soils])
    with pytest.raises(fp.InputError, match="second header"):
        sets_of(frame)
    with pytest.warns(fp.FurtadoWarning, match="second header"):
        assert_close(sets_of(frame, summary_rows=True).correlations, sets_of(soils).correlations)


@pytest.mark.parametrize(
    "lines",
    [
        "g,a,b,c / A,1,2,3 / B,7,0,4 / C,2,9,12",
        "g,a,b,c / A,1,2,3 / B,40,50,60 / C,25,12,70",
        "g,a,b / A,1,2 / B,73,44 / C,58,29",
    ],
)
def test_a_small_or_made_up_table_may_start_by_counting(table, lines):
    assert len(fp.correspondence(table(lines)).rows) == 3


def test_an_array_may_start_by_counting():
    assert len(fp.correspondence([[1, 2, 3], *CLEAN]).rows) == 5


COMMUTES = pd.DataFrame(
    [[412, 97, 233, 58], [128, 305, 77, 140], [66, 81, 390, 25], [251, 44, 19, 173], [90, 9, 1, 2]],
    index=["FR", "SE", "SD", "DE", "IT"],
    columns=["Share", "Like", "Atlantic cod", "N"],
)


def test_the_total_of_two_rows_that_are_alike_is_left_out():
    rows = pd.DataFrame([[220, 27, 240, 58], [221, 28, 236, 61]], ["miehet", "naiset"])
    with pytest.warns(fp.FurtadoWarning, match="yht"):
        assert_close(fp.correspondence(pd.concat([rows, rows.sum().to_frame("yht").T])).table, rows)


def test_names_like_those_of_statistics_are_data():
    assert fp.correspondence(COMMUTES).table.shape == COMMUTES.shape


@pytest.mark.parametrize("statistics", [["mean"], ["min", "max"], ["sum", "mean"]])
def test_whole_statistics_under_counts_are_left_out_under_any_name(statistics):
    rows = COMMUTES.agg(statistics).round().rename(lambda name: f"{name}x")
    with pytest.warns(fp.FurtadoWarning):
        assert_close(fp.correspondence(pd.concat([COMMUTES, rows])).table, COMMUTES)


@pytest.mark.parametrize("labels", [("Yhteensä", None), ("Kaikki", "Kaikki")])
def test_a_total_under_a_row_for_each_cell_is_left_out(labels):
    cells = COMMUTES.stack().reset_index(name="Freq")
    cells.loc[len(cells)] = [*labels, cells["Freq"].sum()]
    with pytest.warns(fp.FurtadoWarning) as notices:
        assert fp.correspondence(cells).n == COMMUTES.to_numpy().sum()
    assert any(f"'{labels[0]}' (grand total)" in str(notice.message) for notice in notices)


def test_frequencies_under_any_name_beside_codes_are_suspected():
    cases = pd.DataFrame(np.random.default_rng(0).integers(1, 6, (80, 3))).add_prefix("q")
    counted = cases.value_counts().reset_index(name="antal")
    with pytest.raises(fp.InputError, match=r"weights= to the column that counts them \('antal'"):
        fp.multiple_correspondence(counted)
    assert fp.multiple_correspondence(counted, weights="antal").n == len(cases)


def test_what_the_caller_said_stands(table):
    frame = table("g,a,b,id / A,62,73,1 / B,73,44,2 / C,58,29,3 / D,9,28,4")
    assert list(fp.correspondence(frame).table) == ["a", "b"]
    assert list(fp.correspondence(frame, counts=["a", "b", "id"]).table) == ["a", "b", "id"]
    assert len(fp.correspondence(frame, supplementary_columns="id").columns.supplementary) == 1
    long = table("x,y,Freq / 1,1,3 / 1,2,4 / 2,1,9 / 3,3,1 / 4,2,2 / 5,4,2")
    assert fp.correspondence(long).n == fp.multiple_correspondence(long).n == 21
    assert fp.correspondence("x", "y", data=long, counts=False).n == 6
    assert fp.multiple_correspondence(long, weights=False).n == 6


def test_random_tables_lose_nothing_and_are_hardly_ever_refused():
    rng, refused = np.random.default_rng(2), 0
    for _ in range(400):
        n, p = rng.integers(2, 9), rng.integers(2, 7)
        means = rng.choice([10, 30, 300]) * np.exp(
            rng.normal(0, 0.5, (n, 1)) + rng.normal(0, 0.5, p)
        )
        frame = pd.DataFrame(1 + rng.poisson(means)).add_prefix("c").add_prefix("r", axis=0)
        try:
            assert fp.correspondence(frame).table.shape == frame.shape
        except fp.InputError:
            refused += 1
    assert refused <= 2


def test_expected_counts_that_add_up_by_their_margins_are_data():
    frame = pd.DataFrame(np.outer([10, 20, 30], [3, 7, 11, 40])).add_prefix("r", axis=0)
    assert len(fp.correspondence(frame).rows) == 3


def test_nested_labels():
    indicator = fp.indicator_matrix(RATINGS.astype(str))
    assert fp.correspondence(indicator).table.shape == indicator.shape
    nested = RATINGS.set_axis(pd.MultiIndex.from_product([list("uvwxy"), range(5)]))
    assert fp.canonical_correlation(nested[["a", "b"]], nested[["c", "d"]]).n == 25


def sets_of(frame, **options):
    return fp.canonical_correlation(["a", "b"], ["c", "d"], data=frame, **options)


@pytest.mark.parametrize(
    "parts",
    [
        [RATINGS, RATINGS.describe()],
        [RATINGS, RATINGS.agg(["min", "max"])],
        [RATINGS.sum().to_frame("Brasil").T, RATINGS],
        [RATINGS.agg(["mean", "std"]).set_axis(["ka", "kh"]), RATINGS],
        [RATINGS, RATINGS.agg(["std", np.ptp]).set_axis(["kh", "väli"])],
        [RATINGS[:12], RATINGS[:12].agg(["mean"]), RATINGS[12:], RATINGS[12:].agg(["mean"])],
    ],
)
def test_statistics_among_measurements_are_left_out(parts):
    frame = pd.concat(parts)
    with pytest.warns(fp.FurtadoWarning, match="summarises others"):
        assert_close(sets_of(frame).correlations, sets_of(RATINGS).correlations)
    assert sets_of(frame, summary_rows=False).n == len(frame)


def test_an_unknown_statistic_under_the_means_needs_the_option():
    frame = pd.concat([RATINGS, RATINGS.agg(["mean", "skew"])])
    with pytest.raises(fp.InputError, match=r"'skew' looks like a statistic.*summary_rows=True"):
        sets_of(frame)
    with pytest.warns(fp.FurtadoWarning, match="'skew'"):
        assert sets_of(frame, summary_rows=True).n == 25


@pytest.mark.parametrize("answer", [1, 3, 5])
def test_someone_who_gives_one_answer_to_everything_is_data(answer):
    frame = pd.DataFrame(np.random.default_rng(1).integers(1, 6, (30, 20))).add_prefix("q")
    frame.loc[30] = answer
    assert fp.canonical_correlation(frame.iloc[:, :10], frame.iloc[:, 10:]).n == 31


def test_a_last_row_that_shares_no_answer_needs_the_option():
    answers = RATINGS.astype(str)
    answers.loc[25] = ["Yhteensä", "25", "25", "25"]
    with pytest.raises(fp.InputError, match=r"Row 26 \('Yhteensä'.*summary_rows=True"):
        fp.multiple_correspondence(answers)
    with pytest.warns(fp.FurtadoWarning, match="was left out"):
        fit = fp.multiple_correspondence(answers, weights=np.arange(1, 27), summary_rows=True)
    right = fp.multiple_correspondence(RATINGS, weights=np.arange(1, 26))
    assert_close(fit.inertias, right.inertias)


def test_matrices_are_not_answers_but_questions_of_yes_or_no_are():
    for matrix in (fp.indicator_matrix(RATINGS), fp.burt_matrix(RATINGS)):
        for given in (matrix, matrix.to_numpy()):
            with pytest.raises(fp.InputError, match="multiple_correspondence_from_matrix"):
                fp.multiple_correspondence(given)
    two_of_four = np.random.default_rng(0).permuted(np.tile([0, 0, 1, 1], (30, 1)), axis=1)
    assert fp.multiple_correspondence(two_of_four).n == 30


def test_a_number_and_its_text_are_one_level():
    mixed = RATINGS.astype(object)
    mixed.iloc[::2] = mixed.iloc[::2].map(str)
    right = fp.multiple_correspondence(RATINGS)
    assert_close(fp.multiple_correspondence(mixed).inertias, right.inertias)


def test_the_command_says_options_as_flags_and_leaves_quoted_text_alone():
    message = "The row 'sep=x' isn't clear. Set header=True, dash='zero', decimal=',' or n_axes=."
    assert in_flags(message) == (
        "The row 'sep=x' isn't clear. Set --header yes, --dash zero, --decimal ',' or --axes."
    )
