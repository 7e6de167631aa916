"""Clean tables, dressed at random, give the clean result or a refusal that names the cause."""

import re
import warnings

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import event, given, settings
from hypothesis import strategies as st

import furtado_py as fp
from tests.support import assert_close

SEEDS = st.integers(0, 10**6)
FORMS = st.sampled_from(["frame", "polars", "csv", "csv2", "xlsx"])
NAMES = st.sampled_from(["usual", "foreign", "blank"])
STATISTICS = {
    "Total": lambda x: x.sum(),
    "Média": lambda x: x.mean(),
    "Median": lambda x: x.median(),
    "SD": lambda x: x.std(),
    "Variance": lambda x: x.var(),
    "EP": lambda x: x.sem(),
    "CV (%)": lambda x: 100 * x.std() / x.mean(),
    "Min": lambda x: x.min(),
    "Max": lambda x: x.max(),
}


def name_of(usual, style):
    return {"usual": usual, "foreign": f"Yhteensä {usual[::-1]}x", "blank": None}[style]


def saved(frame, form, folder, **options):
    """The frame as it arrives from a file with a title and a note, or from another library."""
    if form == "frame":
        return frame
    if form == "polars":
        return pl.from_pandas(frame.astype({c: "string" for c in frame if frame[c].dtype == "O"}))
    file = folder / f"table.{form}"
    if form == "xlsx":
        frame.to_excel(file, index=False, startrow=1)
    else:
        marks = {"sep": ";", "decimal": ","} if form == "csv2" else {"decimal": "."}
        text = frame.to_csv(index=False, **marks)
        file.write_text(f"Tabela 1\n\n{text}Fonte: pesquisa\n", encoding="utf-8")
        options["decimal"] = marks["decimal"]
    return fp.read_table(file, **options)


def outcome(analyse, causes):
    """The result, or None after a refusal that names one of the causes."""
    try:
        with warnings.catch_warnings(action="ignore", category=fp.FurtadoWarning):
            return analyse()
    except fp.InputError as error:
        assert causes, error
        assert re.search("|".join(causes), str(error)), error
        event("refused")
        return None


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("dressed")


@settings(max_examples=80)
@given(seed=SEEDS, form=FORMS, style=NAMES, data=st.data())
def test_counts(folder, seed, form, style, data):
    rng = np.random.default_rng(seed)
    n, p = rng.integers(4, 9), rng.integers(3, 6)
    clean = pd.DataFrame(rng.integers(3, rng.choice([90, 900]), (n, p))).add_prefix("k")
    kinds = ["total row", "total column", "code", "row number", "year", "percent", "dash"]
    dress = data.draw(st.sets(st.sampled_from(kinds)))
    if "dash" in dress:
        clean.iloc[1, 1] = 0
    frame, causes = clean.copy(), []
    frame.insert(0, "place", [f"town {letter}" for letter in "abcdefgh"[:n]])
    if "total column" in dress:
        at = data.draw(st.sampled_from([1, p + 1]))
        frame.insert(at, name_of("Total", style) or "ni", clean.sum(axis=1))
    if "total row" in dress:
        total = frame.sum(numeric_only=True).to_frame().T.assign(place=name_of("Soma", style))
        parts = data.draw(st.permutations([frame, total]))
        frame = pd.concat(parts, ignore_index=True)[frame.columns]
    if "percent" in dress:
        totals = frame[clean.columns].sum(axis=1)
        for name in clean:
            whole = totals if seed % 2 else clean[name].sum()
            label = f"{name} %" if style == "usual" else f"{name} osuus"
            frame[label] = (100 * frame[name] / whole).round(1)
    extras = {
        "code": ("Cód.", np.sort(rng.choice(np.arange(3100000, 3170000), len(frame), False))),
        "row number": ("id", np.arange(1, len(frame) + 1)),
        "year": ("ano", rng.integers(2015, 2022, len(frame))),
    }
    for kind, (usual, values) in extras.items():
        if kind in dress:
            label = name_of(usual, style) or f"v{usual[::-1]}"
            frame.insert(data.draw(st.integers(0, frame.shape[1])), label, values)
            causes.append(re.escape(repr(label)))
    if "dash" in dress:
        frame["k1"] = frame["k1"].astype(object).replace(0, "-")
        causes.append("dash")
    fit = outcome(lambda: fp.correspondence(saved(frame, form, folder, counts=True)), causes)
    if fit is not None:
        assert_close(fit.inertias, fp.correspondence(clean.to_numpy()).inertias)


@settings(max_examples=60)
@given(
    seed=SEEDS,
    form=FORMS,
    style=NAMES,
    run=st.lists(st.sampled_from(list(STATISTICS)), max_size=5, unique=True),
    decimals=st.integers(2, 5),
)
def test_measurements(folder, seed, form, style, run, decimals):
    rng = np.random.default_rng(seed)
    values = rng.normal(20, 3, (rng.integers(15, 60), 4)) + rng.normal(0, 1, 4)
    clean = pd.DataFrame((values * rng.choice([1, 10], 4)).round(2), columns=list("abcd"))
    rows = [STATISTICS[name](clean).round(decimals).to_frame().T for name in run]
    frame = pd.concat([clean, *rows], ignore_index=True)
    labels = [*(f"plot {i}" for i in clean.index), *(name_of(name, style) for name in run)]
    frame.insert(0, "plot", labels)

    def analyse():
        return fp.canonical_correlation(["a", "b"], ["c", "d"], data=saved(frame, form, folder))

    fit = outcome(analyse, ["summary_rows="] if run and style != "usual" else [])
    if fit is not None:
        assert fit.n == len(clean)
        right = fp.canonical_correlation(*np.hsplit(clean.to_numpy(), 2))
        assert_close(fit.correlations, right.correlations)


@settings(max_examples=40)
@given(seed=SEEDS, form=FORMS, style=NAMES, data=st.data())
def test_answers(folder, seed, form, style, data):
    rng = np.random.default_rng(seed)
    n = rng.integers(30, 60)
    codes = data.draw(st.sampled_from([["1", "2", "3"], ["1", "2", "+2"], ["1.1", "1.10", "2"]]))
    levels = {"a": ["sim", "não"], "b": ["red", "blue", "green"], "c": codes, "d": ["u", "v"]}
    clean = pd.DataFrame({k: rng.permutation(np.resize(x, n)) for k, x in levels.items()})
    dress = data.draw(st.sets(st.sampled_from(["questions", "identifiers", "total"])))
    parts = [clean]
    if "identifiers" in dress:
        parts.insert(0, pd.DataFrame([{k: f'{{"ImportId":"{k}"}}' for k in clean}]))
    if "questions" in dress:
        parts.insert(0, pd.DataFrame([{k: f"What do you think of {k}?" for k in clean}]))
    if "total" in dress:
        parts.append(
            pd.DataFrame([[name_of("Total", style), *[str(n)] * 3]], columns=clean.columns)
        )
    frame = pd.concat(parts, ignore_index=True)
    if not dress and data.draw(st.booleans()):
        frame = clean.value_counts().reset_index(name=data.draw(st.sampled_from(["Freq", "count"])))
    causes = ["summary_rows="] if "total" in dress else []
    fit = outcome(
        lambda: fp.multiple_correspondence(saved(frame, form, folder, answers=True)), causes
    )
    if fit is not None:
        assert_close(fit.inertias, fp.multiple_correspondence(clean.to_numpy()).inertias)
