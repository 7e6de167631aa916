"""Every public function, figure, reader and report: small, large, and ten times as large."""

import functools
import io
import pickle
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
lazy import pyarrow
lazy import pyreadstat
lazy from matplotlib import pyplot

import furtado_py as fp
from _benchmark import data
from _benchmark.measure import (
    added_megabytes,
    best_seconds,
    duration,
    header,
    isolated,
    repeated,
    row,
)

SIZES = (50, 20_000, 200_000)
NAMES = [[f"{letter}{j}" for j in range(10)] for letter in "xy"]

# Source text, so that a row's name is exactly what is timed. `Inputs` supplies the names.
WORK = """
r.cancor(x, y); r.cancor(x_fortran, y_fortran); r.cancor(X, Y); r.cc(x, y); r.cc(X, Y)
r.cc(x_missing, y); r.rcc(x, y, 1, 1); r.comput(x, y, cc); r.matcor(x, y); r.p_perm(x, y, 99)
r.loo(x[:len(x) // 5], y[:len(x) // 5], 1, 1); r.p_asym([0.2, 0.1], len(x), 2, 3)
r.cov(x); r.cor(X); r.scale(x); r.svd(x); r.eigen(s); r.sqrtm(s); r.solve(s); r.cov2cor(s)
fp.eigen_route(fp.partition_covariance(s, 10)); fp.matrixsqrt(s); fp.matrixsqrtinv(s)
fp.structure_correlations(route); fp.quality_of_fit(route); fp.r2_1_k(route); fp.r2_2_k(route)
fp.sequential_bartlett(route.r_U_V, len(x), 10, 10)
fp.canonical_correlation(x, y); fp.canonical_correlation(x_fortran, y_fortran)
fp.canonical_correlation(x_missing, y); fp.canonical_correlation(*NAMES, data=frame)
fp.canonical_correlation(x, y, by=group); fp.canonical_correlation(x, y, partial=group)
fp.canonical_correlation(x, y, weights=weights); fp.canonical_correlation(x, y, ridge=1)
fp.canonical_correlation(x, y, ridge="cv"); fp.canonical_correlation_from_matrix(s, p=10, n=99)
cca.x.scores; cca.transform(frame); cca.test(); str(cca.summary()); pickle.dumps(cca)
cca.permutation_test(n_resamples=99); cca.bootstrap(n_resamples=99); cca.cross_validate()
fp.correspondence_matrix(table); fp.row_profiles(table); fp.column_profiles(table)
fp.row_masses(table); fp.column_masses(table); fp.expected_table(table); fp.total_inertia(table)
fp.chi2_distances(table, "columns"); fp.standardized_residuals(table); fp.chi2_test(table)
fp.factor_matrices(table, 2); fp.indicator_matrix(factors); fp.burt_matrix(factors)
fp.correspondence(table); fp.correspondence(counts); fp.correspondence(counts_fortran)
fp.correspondence("q0", "q1", data=text); ca.transform(table); ca.reconstruct(2); str(ca.summary())
ca.monte_carlo_test(n_resamples=20); ca.ellipses(n_resamples=20)
r.ca(table); r.ca(counts); r.cacoord(r_ca); str(r.summary(r_ca)); r.CA(table); r.chisq_test(table)
r.table(text.q0, text.q1); r.prop_table(table, 1); r.caconv(factors, "rpm", "Burt")
fp.multiple_correspondence(factors); fp.multiple_correspondence(text)
fp.multiple_correspondence(codes); fp.multiple_correspondence(factors, "joint")
fp.multiple_correspondence(factors, n_axes=2).individuals.cos2
mca.transform(text); str(mca.summary())
r.mjca(factors); r.mjca(text); r.mjca(factors, lambda_="JCA"); r.MCA(factors); r.MCA(text)
r.dimdesc(r_mca); str(r.summary(r_mca))
fp.estimators.CCA().fit_transform(x, y); fp.estimators.CA().fit_transform(counts)
fp.estimators.MCA().fit_transform(text); fp.crosscheck.compare(r_ca, r_ca)
drawn(cca.plot, "scores"); drawn(cca.plot, "pairs"); drawn(cca.plot, "circle")
drawn(cca.plot, "loadings"); drawn(cca.plot, "heatmap"); drawn(cca.plot, "scree")
drawn(groups.plot, "lines"); drawn(ca.plot, "map"); drawn(ca.plot, "profiles")
drawn(ca.plot, "contributions"); drawn(mca.plot, "map"); drawn(mca.plot, "individuals")
drawn(fp.correspondence("q0", "q1", data=text).plot, "mosaic")
drawn(r.plot, r_ca); drawn(r.plot, r_mca); drawn(r.plt_cc, cc); drawn(r.img_matcor, r.matcor(x, y))
fp.read_table(csv); fp.read_table(csv_with_commas); fp.read_table(xlsx); fp.read_table(dta)
fp.read_table(sav); fp.read_table(rds)
fp.write_report(cca, folder / "a.html"); fp.write_report(ca, folder / "a.html")
fp.write_report(mca, folder / "a.html")
fp.write_tables(cca, folder / "a.xlsx")
fp.write_tables(cca, folder / "a.csv"); fp.write_tables(cca, folder / "a.tex")
fp.write_tables(ca, folder / "a.md"); fp.write_report(cc, folder / "a.html")
fp.canonical_correlation(x, y, n_pairs=1); cca.test("exact"); cca.cautions(); ca.cautions()
drawn(cca.plot, "distances"); drawn(cca.plot, "influence"); mca.cautions(); mca.describe(1)
fp.multiple_correspondence(mixed, measurements=["x0"]); mca.categories.v_tests; mca.cluster()
fp.multiple_correspondence_from_matrix(indicator, levels=[5] * 10); r.catdes(mixed, 1)
fp.canonical_correlation(*NAMES, data=arrow); r.predict(r_mca, factors); r.get_mca_ind(r_mca)
r.yacca.cca(x, y); r.candisc.cancor(X, Y); r.dudi_coa(table); r.dudi_acm(factors); r.PCA(X)
r.read_csv(csv); r.readRDS(rds); r.rnorm(n); r.sample(n); r.mvrnorm(n, np.zeros(20), s)
r.cbind(X, Y); r.rbind(x, y); r.xtabs("~ q0 + q1 + q2", text); str(r.summary(mixed))
r.prcomp(X, scale_=True); r.princomp(X); r.factanal(frame, 2); r.KMO(X); r.boxM(X, group)
r.mahalanobis(x, x[0], np.eye(10)); r.summary(r.manova("x ~ g", {"x": x, "g": group}))
r.lda(x, group); r.lda(x, group, CV=True); r.qda(x, group); r.kmeans(x, 4, 99)
r.hclust(r.dist(x[:len(x) // 25])); r.cmdscale(r.dist(x[:len(x) // 50 + 5]))
drawn(r.fviz_mca_biplot, r_mca); drawn(r.fviz_contrib, r_mca, "ind"); drawn(r.pairs, x[:, :4])
drawn(r.biplot, r.prcomp(X)); drawn(r.qqnorm, x[:, 0]); drawn(r.corrplot, r.cor(X))
"""
RECIPES = {
    "sets": "data.sets(n, 10)",
    "x": "sets[0]",
    "y": "sets[1]",
    "x_fortran": "np.asfortranarray(x)",
    "y_fortran": "np.asfortranarray(y)",
    "x_missing": "np.where(np.arange(x.size).reshape(x.shape) % 499 == 3, np.nan, x)",
    "X": "pd.DataFrame(x, columns=NAMES[0])",
    "Y": "pd.DataFrame(y, columns=NAMES[1])",
    "frame": "X.join(Y)",
    "group": "pd.Series(np.resize(['a', 'b'], n))",
    "weights": "np.resize([1, 2, 3], n)",
    "s": "frame.cov()",
    "route": "fp.eigen_route(fp.partition_covariance(s, 10))",
    "cc": "r.cc(x, y)",
    "cca": "fp.canonical_correlation(X, Y)",
    "groups": "fp.canonical_correlation(X, Y, by=group)",
    "table": "data.table(n, 20)",
    "counts": "np.ascontiguousarray(table)",
    "counts_fortran": "np.asfortranarray(table)",
    "ca": "fp.correspondence(table)",
    "r_ca": "r.ca(table)",
    "factors": "data.answers(n, 10)",
    "text": "data.answers(n, 10, text=True)",
    "codes": "factors.apply(lambda column: column.cat.codes).astype(int)",
    "mca": "fp.multiple_correspondence(factors)",
    "mixed": "factors.assign(x0=x[:, 0])",
    "indicator": "fp.indicator_matrix(factors)",
    "arrow": "as_arrow(frame)",
    "r_mca": "r.MCA(factors)",
    "csv": "saved('a.csv', frame.round(4).to_csv, index=False)",
    "csv_with_commas": "saved('b.csv', frame.round(4).to_csv, index=False, sep=';', decimal=',')",
    "xlsx": "saved('b.xlsx', frame.iloc[:, :4].round(4).to_excel, index=False)",
    "dta": "saved('a.dta', frame.to_stata)",
    "sav": "saved('a.sav', functools.partial(save_sav, frame))",
    "rds": "saved('a.rds', functools.partial(save_rds, frame))",
}


class Inputs(dict):
    """The names that the work uses, each made when it is first asked for."""

    def __init__(self, n, folder):
        super().__init__(
            n=n, folder=folder, r=fp.r, saved=self.saved, data=data, pd=pd, pickle=pickle
        )

    def __missing__(self, name):
        self[name] = eval(RECIPES[name], globals(), self)
        return self[name]

    def saved(self, name, write, **options):
        write(str(self["folder"] / name), **options)
        return self["folder"] / name


def as_arrow(frame):
    return pyarrow.table(frame)


def save_sav(frame, path):
    pyreadstat.write_sav(frame, path)


def save_rds(frame, path):
    fp.crosscheck.bridge.evaluate("saveRDS(frame, path)", frame=frame, path=path)


def drawn(plot, *arguments):
    """A figure costs nothing until it is rendered."""
    plot(*arguments)
    pyplot.savefig(io.BytesIO(), format="png")
    pyplot.close("all")


def _time(calls, n):
    found = []
    with tempfile.TemporaryDirectory() as folder:
        inputs = Inputs(n, Path(folder))
        for source in calls:
            run = repeated(
                functools.partial(eval, compile(source, source, "eval"), globals(), inputs)
            )
            run(1)
            found.append((best_seconds(run, budget=0.15), added_megabytes(run)))
    return found


def report(only):
    """Sets have 10 + 10 columns, tables 20, and answers 10 variables of 5 levels."""
    header("Call", *(f"{n:,} rows" for n in SIZES), "Growth", "Peak MB", "Growth")
    for line in WORK.strip().splitlines():
        calls = [source for source in line.split("; ") if only in source]
        if not calls:
            continue
        sizes = [isolated(_time, calls, n) or [(np.inf, np.nan)] * len(calls) for n in SIZES]
        for source, (small, large, larger) in zip(calls, zip(*sizes, strict=True), strict=True):
            times = [duration(seconds) for seconds, _ in (small, large, larger)]
            memory = f"{larger[1]:.0f}", f"{max(larger[1], 1) / max(large[1], 1):.1f}"
            row(f"`{source}`", *times, f"{larger[0] / large[0]:.1f}", *memory)
    return True
