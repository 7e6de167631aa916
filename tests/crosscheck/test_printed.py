"""R's frozen printouts of saved/print.R, whole and with an error planted in each block."""

import functools
import html
import json
import re
from dataclasses import replace

import pandas as pd
import pytest

import furtado_py as fp
from furtado_py.crosscheck import check
from furtado_py.crosscheck.printouts.judging import check_printout
from furtado_py.crosscheck.printouts.quantities import of_data
from tests.crosscheck.inputs import ANSWERS, COUNTS, SAVED, X, Y, flip
from tests.support import ROOT

DATA = {"cca": (Y, X), "ca": (COUNTS,), "mca": (ANSWERS,)}
TEXTS = {analysis: (SAVED / f"{analysis}.txt").read_text("utf-8") for analysis in DATA}
SOILS = [fp.datasets.soils()[names] for names in (["Ca", "Mg"], ["SB", "t"])]
# The book's script is not ours to ship, so its test runs only beside a copy of it.
SOURCES = sorted((ROOT.parent / "shared" / "sources").glob("001_*"))


@functools.cache
def quantities(analysis):
    return of_data(analysis, DATA[analysis], {}, None)


def checked(analysis, text):
    return check_printout(text, quantities(analysis), analysis)


@pytest.mark.parametrize(("analysis", "blocks"), [("cca", 12), ("ca", 17), ("mca", 14)])
def test_every_number_of_a_session_is_right(analysis, blocks):
    found = check(analysis, *DATA[analysis], printed=TEXTS[analysis])
    assert found.passed and set(found.table["verdict"]) == {"right"}, found
    assert len(found.blocks) == blocks


def as_knitr(text):
    lines = text.splitlines()
    return "\n".join(line[2:] if line.startswith(">") else f"## {line}" for line in lines)


def as_page(text):
    return (
        "<!DOCTYPE html><html><head><style>p { margin: 0.5 }</style><script>x = [1.25,\n"
        "2.5, 3.75]</script></head><body><h1>Lesson 12.1</h1><p>We found a value of\n0.123456</p>"
        f"<pre class='r'><code>{html.escape(as_knitr(text))}</code></pre></body></html>"
    )


def with_commas(text):
    return re.sub(r"(?<=\d)\.(?=\d)", ",", text)


@pytest.mark.parametrize("analysis", DATA)
@pytest.mark.parametrize(
    "dress",
    [
        as_knitr,
        as_page,
        with_commas,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: re.sub(r"(?m)^>.*\n", "\n", text),
        lambda text: re.sub(r"(?m)^ +| +(?= )", "", text),
        lambda text: text.replace("\n>", "\n\nSee section 3.2 of the notes, and example 12.1\n\n>"),
    ],
)
def test_the_same_numbers_are_found_however_they_are_pasted(analysis, dress):
    found, plain = checked(analysis, dress(TEXTS[analysis])), checked(analysis, TEXTS[analysis])
    assert found.passed and {number.verdict for number in found.numbers} == {"right"}, found
    assert len(found.numbers) == len(plain.numbers)


def last_digit(text):
    return re.sub(r"\d(?=%?$|e)", lambda digit: str((int(digit[0]) + 3) % 10), text, count=1)


def first_digit(text):
    return re.sub(r"[1-9]", lambda digit: str(int(digit[0]) % 9 + 1), text, count=1)


def other_sign(text):
    return text[1:] if text.startswith("-") else f"-{text}"


def with_number(text, number, change):
    lines = text.split("\n")
    pattern = rf"(?<![\w.\[-]){re.escape(number.text)}(?![\w.\]]|,\])"
    *_, found = re.finditer(pattern, line := lines[number.line - 1])
    lines[number.line - 1] = line[: found.start()] + change(number.text) + line[found.end() :]
    return "\n".join(lines)


def around(text, block):
    """The text up to the end of a block, from the prompt before it, with the lines in place."""
    lines = text.split("\n")[: block.numbers[-1].line]
    start = max(k for k, line in enumerate(lines[: block.line]) if line.startswith(">"))
    return "\n" * start + "\n".join(lines[start:])


@pytest.mark.parametrize("analysis", DATA)
@pytest.mark.parametrize("change", [last_digit, first_digit, other_sign])
def test_an_error_in_any_block_is_found_on_its_line(analysis, change):
    for block in checked(analysis, TEXTS[analysis]).blocks:
        number = max(reversed(block.numbers), key=lambda number: len(number.text.lstrip("-0.")))
        found = checked(analysis, with_number(around(TEXTS[analysis], block), number, change))
        assert not found.passed, block
        assert [(n.line, n.text) for n in found.wrong] == [(number.line, change(number.text))]
        assert found.wrong[0].value == pytest.approx(number.value)


@pytest.mark.parametrize("analysis", DATA)
def test_rows_swapped_under_their_labels_fail(analysis):
    for block in checked(analysis, TEXTS[analysis]).blocks:
        lines = around(TEXTS[analysis], block).split("\n")
        if block.line == block.numbers[-1].line:
            continue
        first, second = lines[block.line - 1 : block.line + 1]
        cut = min(first.index(f" {block.numbers[0].text}"), len(second))
        cut = re.search(r" +$|$", first[:cut]).start() + 1
        cut = max(cut, second.index(next(n.text for n in block.numbers if n.line > block.line)) - 1)
        cut = min(cut, first.index(f" {block.numbers[0].text}"))
        lines[block.line - 1 : block.line + 1] = (
            first[:cut] + second[cut:],
            second[:cut] + first[cut:],
        )
        assert not checked(analysis, "\n".join(lines)).passed, block


@pytest.mark.parametrize(
    ("analysis", "first", "second"),
    [
        ("cca", "$xcoef", "$ycoef"),
        ("cca", "$xcenter", "$ycenter"),
        ("cca", "[,1]", "[,2]"),
        ("cca", "df1", "df2"),
        ("cca", "1 to 2", "2 to 2"),
        ("ca", "ChiDist", "Inertia "),
        ("ca", " qlt", " inr"),
        ("ca", "site 1", "site 2"),
        ("ca", "Dim 1", "Dim 2"),
        ("ca", "k=1", "k=2"),
        ("mca", " ctr", "cos2"),
        ("mca", "Dim.1", "Dim.2"),
        ("mca", "size:large", "size:small"),
    ],
)
def test_swapped_labels_fail_in_each_block_that_has_them(analysis, first, second):
    pattern = re.compile(f"{re.escape(first)}|{re.escape(second)}")
    swapped = pattern.sub(lambda found: second if found[0] == first else first, TEXTS[analysis])
    found = checked(analysis, swapped)
    changed = zip(swapped.split("\n"), TEXTS[analysis].split("\n"), strict=True)
    lines = {k for k, (new, old) in enumerate(changed, 1) if new != old}
    touched = [b for b in found.blocks if lines & {b.line - 1, *(n.line for n in b.numbers)}]
    assert not found.passed and all(block.failed for block in touched), found


def test_an_axis_may_flip_in_all_its_blocks_or_in_none():
    fit = fp.r.cancor(Y, X)
    one = replace(fit, xcoef=flip(2)(fit.xcoef))
    both = checked("cca", str(replace(one, ycoef=flip(2)(fit.ycoef))))
    assert both.passed and set(both.table["note"]) == {"", "pair 2 flipped"}
    assert [number.value for number in checked("cca", str(one)).wrong] == fit.xcoef[1].tolist()


@pytest.mark.parametrize("analysis", DATA)
def test_the_printout_of_other_data_has_no_right_block(analysis):
    other = {"cca": (Y[1:], X[1:]), "ca": (COUNTS + 1,), "mca": (ANSWERS[1:],)}[analysis]
    found = check(analysis, *other, printed=TEXTS[analysis])
    assert not found.passed and "right" not in set(found.table["verdict"])


@pytest.mark.parametrize("text", ["", "No numbers here.", "[1] 0.8", "[1] 12.34567 76.54321"])
def test_nothing_recognised_is_a_failure(text):
    found = checked("cca", text)
    assert not found.passed and not found.wrong and "does not pass" in str(found)


def test_an_unrelated_block_is_named_and_does_not_fail():
    found = checked(
        "cca", TEXTS["cca"] + "> dim(x)\n[1] 30  2\n> exp(1:2)\n[1] 2.718282 7.389056\n"
    )
    assert found.passed and found.blocks[-1].verdict == "not recognised"
    assert found.blocks[-2].verdict != "right" and "passes in part" in str(found)


@pytest.mark.parametrize(
    ("analysis", "code"),
    [
        ("cca", "summary(lm(x[[1]] ~ ., x[-1])); summary(lm(x[[1]] + 99 ~ x[[2]] + ., x[-1]))"),
        ("cca", "summary(x)"),
        ("mca", "summary(data.frame(lapply(x, factor))); summary(data.frame(factor(x[[1]])))"),
    ],
)
def test_other_output_on_the_same_data_does_not_fail(R, analysis, code):
    data = pd.concat(DATA[analysis], axis=1)
    lines = R(
        "capture.output(for (each in parse(text = code)) print(eval(each)))", code=code, x=data
    )
    found = checked(analysis, "\n".join([TEXTS[analysis], *lines]))
    assert found.passed, found


@pytest.mark.parametrize("columns", [list("vwxyz"), list("12345")])
@pytest.mark.parametrize("titles", [None, ["place", "kind"]])
def test_a_row_of_counts_is_told_from_a_header(R, columns, titles):
    table = COUNTS.rename(index={"site 1": "shore"}).set_axis(columns, axis=1)
    source = "x <- as.table(as.matrix(x)); names(dimnames(x)) <- titles; capture.output(x)"
    found = check("ca", table, printed="\n".join(R(source, x=table, titles=titles)))
    assert found.passed and len(found.numbers) == table.size, found


def test_a_table_under_our_labels_that_fits_nothing_fails():
    table = "          v     w\nMass   0.31  0.42\nDim. 9 0.53  0.64\n"
    assert not checked("ca", f"{TEXTS['ca']}> fit\n{table}").passed


@pytest.mark.parametrize("cell", ["NA", "NaN", "Inf", "1e999", "0.0000000", "0.4940273 0.1"])
def test_what_stands_in_place_of_a_number_fails(cell):
    text = TEXTS["cca"].replace("[1] 0.7586399 0.4940273", f"[1] 0.7586399 {cell}")
    assert not checked("cca", text).passed


def test_a_fault_of_r_is_wrong_and_is_named():
    text = "stat  approx df1 df2      p.value\n1 to 1:  0.5755345 18.3047   2  27 9.459595e-06"
    found = check("cca", X, Y, printed=text)
    assert len(found.wrong) == 4 and "Roy's F" in found.table["note"].iloc[0]
    assert "Roy" not in check("cca", X, Y, printed=text.replace("27", "28")).table["note"].iloc[0]


def test_options_reach_the_printout(R):
    source = "capture.output(print(summary(ca::ca(as.matrix(x), suprow = 2))))"
    text = "\n".join(R(source, x=COUNTS))
    assert check("ca", COUNTS, printed=text, supplementary_rows=["site 2"]).passed
    assert not check("ca", COUNTS, printed=text).passed


def test_the_books_steps_are_known_by_their_names():
    text = "SQ_E12\n[1] 0.01047876\n\nNow with standardized variables:\nR2_2_k\n[1] {}"
    assert check("cca", *SOILS, printed=text.format(0.8533364)).passed
    (wrong,) = check("cca", *SOILS, printed=text.format(0.816968)).wrong
    assert (wrong.line, round(wrong.value, 7)) == (6, 0.8533364)
    assert not check("cca", *SOILS, printed="SQ_E11\n[1] 0.01047876").passed


@pytest.mark.skipif(not SOURCES, reason="the book's script is not at hand")
def test_the_books_script_is_right_but_for_its_standardized_r2():
    text = SOURCES[0].read_text("utf-8")
    soils = of_data("cca", SOILS, {}, None)
    found = check_printout(text, soils, "cca")
    assert found.table["verdict"].value_counts().to_dict() == {"right": 37, "wrong": 2}
    assert [round(number.value, 7) for number in found.wrong] == [0.7632021, 0.8533364]
    for block in found.blocks:
        number = max(reversed(block.numbers), key=lambda number: len(number.text.lstrip("-0.")))
        lines = with_number(text, number, first_digit).split("\n")
        planted = "\n".join(lines[max(0, block.line - 5) : block.numbers[-1].line])
        wrong = check_printout(planted, soils, "cca").wrong
        assert first_digit(number.text) in {number.text for number in wrong}, block


def test_the_result_prints_and_goes_to_json():
    found = checked("cca", "$cor\n[1] 0.7586399 0.4940283")
    plain = json.loads(json.dumps(found.to_dict(), allow_nan=False))
    assert plain["wrong"] == [
        {"line": 2, "text": "0.4940283", "verdict": "wrong", "value": pytest.approx(0.4940273)}
    ]
    assert "Números errados" in str(found.summary("pt")) and "<table" in found._repr_html_()


def test_bad_arguments_are_named():
    with pytest.raises(fp.InputError, match="the text itself"):
        check("ca", COUNTS, printed=SAVED / "ca.txt")
    with pytest.raises(fp.InputError, match="neither saved"):
        check("ca", COUNTS, printed="", saved=SAVED / "cancor.rds")
    with pytest.raises(fp.InputError, match="1,000 blocks"):
        check("ca", COUNTS, printed="[1] 0.5\n" * 1001)


def test_headings_that_look_like_numbers_and_wrapped_bars_are_labels():
    ages = ["<25", "25-34", "35-59", "+60", "all"][: COUNTS.shape[1]]
    table = COUNTS.set_axis(ages, axis=1)
    text = fp.r.chisq_test(table).stdres.round(4).to_string() + "\n\n1  |\n2  |\n"
    found = check("ca", table, printed=text)
    assert found.passed and found.table["quantity"].tolist() == ["chisq.test's stdres"]
