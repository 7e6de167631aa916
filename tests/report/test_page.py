import re
import subprocess
import sys
from xml.etree import ElementTree

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

import furtado_py as fp
from furtado_py.report._code import code_of
from furtado_py.report._page import _content
from tests.figures import AWKWARD
from tests.report.cases import Page, canonical, fitted, multiple

SOILS = fp.canonical_correlation(["Ca", "Mg"], ["SB", "t"], data=fp.datasets.soils())


@pytest.fixture
def page(tmp_path):
    def write(fit, **options):
        fp.write_report(fit, tmp_path / "report.html", **options)
        written = Page(tmp_path / "report.html")
        written.source = (tmp_path / "report.html").read_text("utf-8")
        return written

    return write


def content(fit, *extras):
    return _content(fit, list(extras), "en")


def cautions(fit):
    return {caution.text.partition(":")[0]: caution.text for caution in fit.cautions()}


def pictures(page):
    return [ElementTree.fromstring(svg) for svg in re.findall("<svg .*?</svg>", page.source, re.S)]


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("one pair", 6),
        ("matrix", 4),
        ("all options", 9),
        ("groups without data", 4),
        ("wide", 8),
        ("long", 8),
        ("one axis", 5),
        ("no axis", 2),
        ("sparse", 6),
        ("passive", 7),
        ("answers without data", 5),
        ("single axis", 4),
        ("unrelated", 0),
    ],
)
def test_each_kind_of_fit_gives_a_small_page_that_stands_alone(page, tmp_path, name, figures):
    written = page(fitted(name))
    assert {"data", "keep", "cautions", "tables-1", "python-code", "r-code"} <= set(written.text)
    assert len(pictures(written)) == figures
    links = [own.get("src") or own.get("href") or "#" for _tag, own in written.tags]
    ids = [own["id"] for _tag, own in written.tags if "id" in own]
    assert len(ids) == len(set(ids))
    assert all(link.startswith("data:") or link[1:] in {"", *ids} for link in links)
    assert (tmp_path / "report.html").stat().st_size < 2_000_000


@pytest.mark.parametrize("name", ["nasty numbers", "nasty table", "nasty answers"])
def test_users_text_stays_text(page, name):
    fit = fitted(name)
    written, code = page(fit, source="<i>.csv"), code_of(fit, None)
    assert not {"script", "i"} & {tag for tag, _attributes in written.tags}
    assert all(label in written.text["data"] for label in AWKWARD)
    assert written.text["python-code"] == "".join(code.python)
    assert written.text["r-code"] == "".join(code.r)
    drawn = "".join(text for picture in pictures(written) for text in picture.itertext())
    assert all(label in drawn for label in AWKWARD[:4])


def test_portuguese_with_every_canonical_extra(page):
    test = SOILS.permutation_test(n_resamples=99, rng=0)
    extras = [test, SOILS.bootstrap(n_resamples=50, rng=0), SOILS.cross_validate(rng=0)]
    written = page(SOILS, lang="pt", extras=iter(extras))
    assert written.tags[0] == ("html", {"lang": "pt"})
    assert (
        "segundo o teste de permutação, ele é significativo a 5% (p = 0.01)" in written.text["keep"]
    )
    assert (
        "76.3% da variância de X" in written.text["keep"] and "0.999723" in written.text["tables-1"]
    )
    assert all(word in written.text["tables-2"] for word in ("permutação", "Intervalos", "cruzada"))
    assert "Carga canônica" in "".join(pictures(written)[2].itertext())


def test_ellipses_are_drawn_and_the_monte_carlo_test_decides(page):
    fit = fitted("table")
    extras = fit.ellipses(n_resamples=50, rng=0), fit.monte_carlo_test(n_resamples=99, rng=0)
    written = page(fit, extras=extras)
    assert "95% confidence regions" in written.text["figures"]
    assert "Monte Carlo test, rows and columns are associated (p = 0.01)" in written.text["keep"]


def test_the_page_is_the_same_under_any_settings_and_changes_none(page, tmp_path):
    page(fitted("one axis"))
    first, figures = (tmp_path / "report.html").read_bytes(), plt.get_fignums()
    with mpl.rc_context({"font.size": 30, "text.color": "white", "text.usetex": True}):
        before = dict(mpl.rcParams)
        page(fitted("one axis"))
        assert dict(mpl.rcParams) == before
    assert (tmp_path / "report.html").read_bytes() == first and plt.get_fignums() == figures


def test_decisions():
    exercise = fp.datasets.linnerud()
    weak = fp.canonical_correlation(exercise.iloc[:, :3], exercise.iloc[:, 3:])
    assert content(weak).decision == [
        "Keep no pair: by Wilks' exact test, the sets may well be unrelated (p = 0.0635)."
    ]
    assert "From pair 2 on" in content(SOILS).decision[0]
    assert "On rows held out" in content(canonical(ridge=1)).decision[0]
    assert "Keep the first 3 axes, with" in content(multiple()).decision[0]
    assert "holds only 2" in content(multiple(n_axes=2)).decision[0]
    blocks = fp.correspondence(np.diag([90, 80, 70, 2, 2]) + 5, n_axes=1)
    assert "Later axes were not computed" in content(blocks).decision[1]


def test_the_page_shows_the_fits_cautions(page):
    fit = fp.correspondence(fp.datasets.streaming() / 7)
    assert cautions(fit)["Not counts"] in page(fit).text["cautions"]


def test_correspondence_cautions_apply_to_these_data_only():
    assert not cautions(fitted("one axis"))
    assert set(cautions(fp.correspondence(fp.datasets.streaming() / 7))) == {"Not counts"}
    rare = fp.correspondence(pd.DataFrame([[50, 48, 5], [47, 52, 6], [0, 0, 3]], list("abc")))
    assert f"in {(rare.expected < 5).sum().sum()} of 9" in cautions(rare)["Small expected counts"]
    assert "'c'" in cautions(rare)["Rare points shape the map"]
    assert "'Harbour'" in cautions(fitted("table"))["Poorly shown"]

    assert set(cautions(multiple("greenacre"))) == {"Nearly tied"}
    assert set(cautions(multiple("burt"))) == {"Optimistic percentages", "Nearly tied"}
    few = fp.multiple_correspondence({"a": ["x"] * 11 + ["y"] * 10 + ["z"], "b": ["u", "v"] * 11})
    assert set(cautions(few)) == {"Rare categories", "Small sample", "Low percentages"}
    assert "'a: z'" in cautions(few)["Rare categories"]


@pytest.mark.parametrize(
    ("fit", "options", "message"),
    [
        (fp.datasets.commutes(), {}, "got a DataFrame"),
        (SOILS, {"lang": "cs"}, "'cs'"),
        (SOILS, {"extras": [3]}, "no tables: 3"),
        (SOILS, {"extras": SOILS.data}, "permutation_test or cross_validate"),
    ],
)
def test_bad_input_is_named(page, tmp_path, fit, options, message):
    with pytest.raises(fp.InputError, match=message):
        page(fit, **options)
    assert not list(tmp_path.iterdir())


@pytest.mark.lazy_imports
def test_importing_the_report_loads_no_drawing_library():
    check = "import sys, furtado_py as fp; fp.write_report, fp.write_tables; "
    check += "assert not {'matplotlib', 'jinja2'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)


@pytest.mark.parametrize("include_data", [False, True])
def test_the_figures_name_individuals_only_with_the_data(page, include_data):
    soils = fp.datasets.soils().set_axis([f"field {i}" for i in range(13)])
    fit = fp.canonical_correlation(["Ca", "Mg"], ["SB", "t"], data=soils)
    scores = pictures(page(fit, include_data=include_data))[1]
    assert ("field 7" in "".join(scores.itertext())) == include_data


def test_a_long_list_of_names_has_no_english_in_portuguese():
    x, y = np.hsplit(np.random.default_rng(0).normal(size=(200, 12)), [10])
    assert "'X8', … (+2)" in fp.canonical_correlation(x, y).summary("pt").notes[0]
