"""A fit of each kind that a report must handle, and the reading of a page."""

import warnings
from html.parser import HTMLParser

import numpy as np
import pandas as pd
from scipy import sparse

import furtado_py as fp
from tests.figures import AWKWARD

X, Y = ["bill_length_mm", "bill_depth_mm"], ["flipper_length_mm", "body_mass_g"]
NASTY = [*AWKWARD, "it's\na\ttab\x01\u2028", "ação 日本 😀", "{{ 7 * 7 }}", ""]


def birds():
    data = fp.datasets.penguins().dropna().iloc[::3]
    sizes = pd.qcut(data["body_mass_g"], 3, ["light", "medium", "heavy"])
    return data.assign(size=sizes, w=np.arange(len(data)) % 3 + 1.5)


def canonical(x=X, y=Y, **options):
    return fp.canonical_correlation(x, y, data=birds(), **options)


def multiple(method="indicator", columns=("species", "island", "sex", "size"), **options):
    return fp.multiple_correspondence(birds()[list(columns)], method, **options)


def normal(n, p, q, **options):
    values = np.random.default_rng(1).normal(size=(n, p + q))
    values[:, p] += values[:, 0]
    return fp.canonical_correlation(values[:, :p], values[:, p:], **options)


def counts(rows, columns):
    return np.random.default_rng(2).poisson(3, (rows, columns)) + 1


def nasty_numbers():
    values = np.random.default_rng(3).normal(size=(90, len(NASTY)))
    data = pd.DataFrame(values, np.resize(NASTY, 90), NASTY).assign(g=np.resize(AWKWARD[:3], 90))
    return fp.canonical_correlation(NASTY[:4], NASTY[4:], data=data, by="g")


def nasty_answers():
    codes = np.random.default_rng(4).integers(len(NASTY), size=(200, 4))
    return fp.multiple_correspondence(pd.DataFrame(np.take(NASTY, codes), columns=AWKWARD[:4]))


def survey(n, variables, levels, method):
    rng = np.random.default_rng(5)
    shared = rng.integers(levels, size=(n, 1))
    codes = np.where(
        rng.random((n, variables)) < 0.5, shared, rng.integers(levels, size=(n, variables))
    )
    return fp.multiple_correspondence(codes, method, n_axes=2)


CANONICAL = {
    "plain": canonical,
    "oriented": lambda: canonical().orient("bill_depth_mm"),
    "one pair": lambda: canonical(X[:1]),
    "collinear": lambda: fp.canonical_correlation(birds()[X].assign(k=1), birds()[Y]),
    "matrix": lambda: fp.canonical_correlation_from_matrix(
        fp.datasets.brothers(), p=2, n=25
    ).orient("breadth1"),
    "partial": lambda: canonical(partial=["species", "year"]),
    "weighted": lambda: canonical(weights="w"),
    "counted": lambda: canonical(weights=2 * birds()["w"]),
    "first pair": lambda: canonical(n_pairs=1, by="sex"),
    "first ridge pair": lambda: canonical(n_pairs=1, ridge=1),
    "matrix without n": lambda: fp.canonical_correlation_from_matrix(fp.datasets.brothers(), p=2),
    "all options": lambda: canonical(partial="sex", weights="w", ridge=(2, 0.5), by="species"),
    "ridge": lambda: normal(12, 15, 3, ridge="cv"),
    "ridge without data": lambda: canonical(ridge=3, keep_data=False),
    "groups": lambda: canonical(by="species", partial="island"),
    "groups without data": lambda: canonical(by="species", partial="sex", keep_data=False),
    "long": lambda: normal(30_000, 2, 3),
    "broad": lambda: normal(400, 140, 2),
    "wide": lambda: normal(70, 300, 2, ridge=1),
    "nasty numbers": nasty_numbers,
}
SIMPLE = {
    "table": lambda: fp.correspondence(fp.datasets.commutes()),
    "one axis": lambda: fp.correspondence(fp.datasets.streaming()),
    "no axis": lambda: fp.correspondence(np.outer([1, 2, 3], [10, 20])),
    "supplementary": lambda: fp.correspondence(fp.datasets.commutes(), 2, ["Airport"], ["Bus"]),
    "sparse": lambda: fp.correspondence(sparse.csr_array(counts(2100, 10)), n_axes=2),
    "nasty table": lambda: fp.correspondence(pd.DataFrame(counts(10, 10), NASTY, NASTY)),
}
MULTIPLE = {
    **{m: lambda m=m: multiple(m) for m in ("indicator", "burt", "benzecri", "greenacre")},
    "joint": lambda: survey(300, 4, 3, "joint"),
    "passive": lambda: multiple(
        weights=birds()["w"],
        supplementary_variables=["sex"],
        supplementary_individuals=birds().index[:2],
    ),
    "passive burt": lambda: multiple("burt", supplementary_variables=["species"]),
    "weighted greenacre": lambda: multiple("greenacre", weights=birds()["w"]),
    "answers without data": lambda: multiple("burt", keep_data=False),
    "single axis": lambda: multiple("greenacre", ["sex", "size"]),
    "unrelated": lambda: fp.multiple_correspondence(
        [list(a) for a in ("ac", "ad", "bc", "bd")], "joint"
    ),
    "many individuals": lambda: survey(20_000, 4, 3, "joint"),
    "many categories": lambda: survey(2000, 30, 5, "indicator"),
    "nasty answers": nasty_answers,
}
CASES = CANONICAL | SIMPLE | MULTIPLE


def fitted(name):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", fp.FurtadoWarning)
        return CASES[name]()


class Page(HTMLParser):
    """A page's tags, and the text inside each element that has an id."""

    def __init__(self, path):
        super().__init__()
        self.tags, self.text, self._open = [], {}, []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))
        if tag not in ("meta", "img"):
            self._open.append((tag, dict(attrs).get("id")))

    def handle_endtag(self, tag):
        assert self._open.pop()[0] == tag

    def handle_data(self, data):
        for name in filter(None, (name for _tag, name in self._open)):
            self.text[name] = self.text.get(name, "") + data
