"""``r.print`` of matrices, tables and summaries, line for line against R's console."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import furtado_py as fp
from furtado_py import r

BIRDS = fp.datasets.penguins().astype({"species": "category", "island": "category"})
SOILS = fp.datasets.soils()
SETUP = """t3 <- table(d[c("species", "island", "sex")]); t2 <- table(d[c("species", "island")])
    t1 <- table(d["island"]); S <- cov(soils); x <- c(1.5, 2, 3)"""
T3, T2, T1 = (
    r.table(BIRDS[c]) for c in (["species", "island", "sex"], ["species", "island"], ["island"])
)
S, X = r.cov(SOILS), [1.5, 2, 3]

CASES = {
    "c(4.543705e-06, 0.5)": lambda: [4.543705e-06, 0.5],
    "'text'": lambda: "text",
    "S": lambda: S,
    "S[, 1]": lambda: S[:, 0],
    "round(solve(S), 2)": lambda: round(r.solve(S), 2),
    "chol(S, TRUE)": lambda: r.chol(S, True),
    "summary(cbind(soils[1:2, 1:2], k = 'a', stringsAsFactors = TRUE))": lambda: r.summary(
        r.cbind(SOILS.iloc[:2, :2], k="a", stringsAsFactors=True)
    ),
    "cbind(0, matrix(0, 0, 2))": lambda: r.cbind(0, np.zeros((0, 2))),
    "chol(S)": lambda: r.chol(S),
    "scale(soils[1:3, ])": lambda: r.scale(SOILS.iloc[:3].set_axis(["1", "2", "3"])),
    "head(d, 3)": lambda: BIRDS.head(3),
    "head(soils)": lambda: SOILS.head(6),
    "d$species[1:40]": lambda: BIRDS.species[:40],
    "factor(c(1:40, NA))": lambda: pd.Categorical([*range(1, 41), None]),
    "factor(1:30 * 100, ordered = TRUE)": lambda: pd.Categorical(
        np.arange(1, 31) * 100, ordered=True
    ),
    "data.frame(a = c(TRUE, NA), d = as.Date(c('2020-01-31', NA)))": lambda: pd.DataFrame(
        {"a": pd.array([True, None]), "d": pd.to_datetime(["2020-01-31", None])}
    ),
    "cov(scale(soils))": lambda: r.scale(SOILS).cov(),
    "table(NULL + 0)": lambda: r.table([]),
    "prop.table(t2 * 0:2, 1)": lambda: r.prop_table(T2 * np.c_[0:3], 1),
    "rbind(soils[1, 1:2], list(Mg = 5, Ca = 6))": lambda: r.rbind(
        SOILS.iloc[:1, :2], {"Mg": 5, "Ca": 6}
    ),
    "t1": lambda: T1,
    "t2": lambda: T2,
    "t3": lambda: T3,
    "table(x)": lambda: r.table(x=X),
    "table(x + 0, x + 0)": lambda: r.table(X, X),
    "table(d['sex'], useNA = 'ifany')": lambda: r.table(BIRDS[["sex"]], useNA="ifany"),
    "prop.table(t2, 1)": lambda: r.prop_table(T2, 1),
    "round(100 * prop.table(t2), 1)": lambda: round(100 * r.prop_table(T2), 1),
    "prop.table(t3, c(3, 1))": lambda: r.prop_table(T3, [3, 1]),
    "rowSums(t2)": lambda: T2.sum(axis=1),
    "margin.table(t3)": lambda: r.margin_table(T3),
    "margin.table(t2, 2)": lambda: r.margin_table(T2, 2),
    "margin.table(t3, c('sex', 'species'))": lambda: r.margin_table(T3, ["sex", "species"]),
    "margin.table(t3, c(2, 3, 1))": lambda: r.margin_table(T3, [2, 3, 1]),
    "addmargins(t3)": lambda: r.addmargins(T3),
    "addmargins(t2, FUN = mean)": lambda: r.addmargins(T2, FUN=np.mean),
    "addmargins(t2, FUN = list(Total = sum), quiet = TRUE)": lambda: r.addmargins(
        T2, FUN={"Total": sum}, quiet=True
    ),
    "addmargins(t2, 2:1, list(list(Lo = min, Hi = max), median))": lambda: r.addmargins(
        T2, [2, 1], [{"Lo": min, "Hi": max}, np.median]
    ),
    "xtabs(~ species + sex, d)": lambda: r.xtabs("~ species + sex", BIRDS),
    "xtabs(~ sex, d, 1:9, addNA = TRUE)": lambda: r.xtabs("~ sex", BIRDS, range(1, 10), addNA=True),
    "xtabs(~ island, d, 1:9, drop = TRUE)": lambda: r.xtabs(
        "~ island", BIRDS, range(1, 10), drop=True
    ),
    "xtabs(~ sex, na.omit(d), exclude = 'male')": lambda: r.xtabs(
        "~ sex", BIRDS.dropna(), exclude="male"
    ),
    "xtabs(Freq ~ sex + island, t3)": lambda: r.xtabs("Freq ~ sex + island", T3),
    "xtabs(Freq ~ ., t3)": lambda: r.xtabs("Freq ~ .", T3),
    "xtabs(cbind(Ca, Mg) ~ t, soils)": lambda: r.xtabs("cbind(Ca, Mg) ~ t", SOILS),
    "xtabs(body_mass_g ~ island, d)": lambda: r.xtabs("body_mass_g ~ island", BIRDS),
    "xtabs(body_mass_g ~ island, d, na.rm = TRUE)": lambda: r.xtabs(
        "body_mass_g ~ island", BIRDS, na_rm=True
    ),
    "ftable(sex ~ island + species, t3)": lambda: r.ftable("sex ~ island + species", T3),
    "ftable(island ~ ., t3)": lambda: r.ftable("island ~ .", data=T3),
    "ftable(sex ~ island, d)": lambda: r.ftable("sex ~ island", BIRDS),
    "ftable(x, x, dnn = c('a', 'b'))": lambda: r.ftable(X, X, dnn=["a", "b"]),
    "ftable(t2)": lambda: r.ftable(T2),
    "ftable(t3)": lambda: r.ftable(T3),
    "ftable(d$species, d$sex, dnn = c('species', 'sex'))": lambda: r.ftable(
        BIRDS.species, BIRDS.sex
    ),
    "ftable(t3, row.vars = 'sex')": lambda: r.ftable(T3, row_vars="sex"),
    "ftable(t3, row.vars = 1:3)": lambda: r.ftable(T3, row_vars=[1, 2, 3]),
    "ftable(t3, row.vars = 3, col.vars = 1)": lambda: r.ftable(T3, row_vars=3, col_vars=1),
    "chisq.test(t2)$residuals": lambda: r.chisq_test(T2).residuals,
    "chisq.test(t2)$expected": lambda: r.chisq_test(T2).expected,
    "cbind(1, x + 0)": lambda: r.cbind(1, X),
    "cbind(a = 1:6, b = 1:2, NULL)": lambda: r.cbind(None, a=range(1, 7), b=[1, 2]),
    "cbind(S, 1:4, total = rowSums(S))": lambda: r.cbind(S, [1, 2, 3, 4], total=S.sum(axis=1)),
    "rbind(S, mean = colMeans(S))": lambda: r.rbind(S, mean=S.mean()),
    "rbind(diag(3), x + 0)": lambda: r.rbind(np.eye(3), X),
    "cbind(x, y = c('a', 'b', NA))": lambda: r.cbind(x=X, y=["a", "b", None]),
    "cbind(x, f = factor(c('b', 'a', NA)))": lambda: r.cbind(
        x=X, f=pd.Categorical(["b", "a", None])
    ),
    "cbind(d[1:3, 1:3], x, k = 'a')": lambda: r.cbind(BIRDS.iloc[:3, :3], x=X, k="a"),
    "rbind(soils[1:2, ], 1:4, 0)": lambda: r.rbind(SOILS[:2], [1, 2, 3, 4], 0),
    "rbind(soils[1:2, ], soils[1:2, 4:1])": lambda: r.rbind(SOILS[:2], SOILS.iloc[:2, ::-1]),
    "rbind(soils[1:2, ], m = colMeans(soils))": lambda: r.rbind(SOILS[:2], m=SOILS.mean()),
    "rbind(data.frame(S), m = 1:4, s = data.frame(S))": lambda: r.rbind(
        pd.DataFrame(S), m=[1, 2, 3, 4], s=pd.DataFrame(S)
    ),
    "rbind(data.frame(S), data.frame(S))": lambda: r.rbind(pd.DataFrame(S), pd.DataFrame(S)),
    "summary(d)": lambda: r.summary(BIRDS),
    "summary(d, maxsum = 2, digits = 6)": lambda: r.summary(BIRDS, 2, dig=6),
    "summary(unname(S))": lambda: r.summary(S.to_numpy()),
    "summary(d$species)": lambda: r.summary(BIRDS.species),
    "summary(d$sex)": lambda: r.summary(BIRDS.sex),
    "summary(soils > 1)": lambda: r.summary(SOILS > 1),
    "summary(c(TRUE, NA))": lambda: r.summary([True, None]),
    "summary(c(1, Inf, NA))": lambda: r.summary([1, np.inf, np.nan]),
    "summary(t1)": lambda: r.summary(T1),
    "summary(t2)": lambda: r.summary(T2),
    "summary(t3)": lambda: r.summary(T3),
    "svd(S)[c('v', 'd')]": lambda: r.svd(S)[["v", "d"]],
}


def in_r(R, source, **data):
    return list(R(f"{SETUP}; capture.output({source})", d=BIRDS, soils=SOILS, **data))


@pytest.mark.parametrize("source", CASES)
def test_prints_as_r(R, capsys, source):
    r.print(CASES[source]())
    assert capsys.readouterr().out.splitlines() == in_r(R, source)


def test_the_arguments_of_print(R, capsys):
    r.print(S, 3)
    r.print(r.eigen(S), digits=3)
    r.print(T2, zero_print=".")
    r.print(SOILS[:2], row_names=False)
    r.print(["a", "b"], quote=False)
    source = """print(S, 3), print(eigen(S), digits = 3), print(t2, zero.print = "."),
        print(soils[1:2, ], row.names = FALSE), print(c("a", "b"), quote = FALSE)"""
    assert capsys.readouterr().out.splitlines() == in_r(R, source)


@given(seed=st.integers(0, 999))
def test_summaries_of_numbers_of_any_size(R, seed):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(
        rng.normal(size=(9, 5)) * 10.0 ** rng.integers(-7, 9, 5), columns=[*"abcde"]
    )
    frame["centred"] = frame.a - frame.a.mean()
    frame["skewed"] = 10 ** rng.uniform(-9, 2, 9)
    ours = "\n".join(str(r.summary(x)) for x in (frame, frame.skewed, frame.centred, frame.b))
    source = "summary(f), summary(f$skewed), summary(f$centred), summary(f$b)"
    assert ours.splitlines() == in_r(R, source, f=frame)


@pytest.mark.parametrize("name", ["iris", "mtcars", "airquality", "esoph", "chickwts", "state.x77"])
def test_summaries_of_rs_data(R, name):
    ours = r.summary(R("get(name)", name=name))
    assert str(ours).splitlines() == in_r(R, "summary(get(name))", name=name)


def test_a_combination_that_does_not_occur_is_not_printed_as_zero(capsys):
    r.print(BIRDS.groupby(["species", "island"], observed=True).bill_length_mm.mean())
    assert capsys.readouterr().out.splitlines()[-1].split() == ["Gentoo", "47.50488"]


def test_rows_that_are_bound_keep_pandas_numbers_while_these_are_distinct():
    assert r.rbind(SOILS[:2], SOILS[5:7]).index.tolist() == [0, 1, 5, 6]
    assert r.rbind(SOILS[:2], SOILS[1:3]).index.tolist() == [0, 1, 2, 3]


def test_a_summary_gives_its_numbers():
    assert r.summary(SOILS).Ca["Median"] == SOILS.Ca.median()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: r.cbind(S, [1, 2, 3]), "argument 1 has 4 rows, but argument 2 has 3"),
        (lambda: r.cbind(S, b=S.Ca[::-1]), "disagree"),
        (lambda: r.rbind(SOILS, SOILS.rename(columns={"t": "u"})), "argument 2 has no column 't'"),
        (lambda: r.cbind(SOILS, SOILS.Ca.sort_values()), "disagree"),
        (lambda: r.cbind(r.svd(S)), "argument 1 is a Svd"),
        (lambda: r.chol([[1, 2], [2, 1]]), "leading minor of order 2"),
        (lambda: r.addmargins(T2, 1, "mean"), "FUN takes functions"),
        (lambda: r.addmargins(T3, FUN=[min, max]), "2 entries, but there are 3 margins"),
        (lambda: r.ftable(T3, row_vars=1, col_vars=1), "share a way"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(fp.InputError, match=message):
        call()
