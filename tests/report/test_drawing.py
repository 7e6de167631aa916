import re
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest

import furtado_py as fp
from furtado_py.report._content import Drawing
from furtado_py.report._drawing import MAX_TIPS, picture
from tests.figures import AWKWARD

TABLE = fp.datasets.commutes()
SIMPLE = fp.correspondence(TABLE)


def svg(fit, kind, names=False, lang="en", **options):
    return ElementTree.fromstring(picture(fit, Drawing(kind, "", options), lang, names).svg)


def tips(root):
    discs = root.find("g[@class='tips']")
    return {disc[0].text: (float(disc.get("cx")), float(disc.get("cy"))) for disc in discs}


def test_each_point_has_its_name_and_numbers_right_over_its_marker():
    root = svg(SIMPLE, "map")
    found = {text.split(" (")[0]: (text, at) for text, at in tips(root).items()}
    assert set(found) == {*TABLE.index, *TABLE.columns}
    markers = np.array([(use.get("x"), use.get("y")) for use in root.iter("use")], dtype=float)
    assert all(np.abs(markers - at).max(axis=1).min() < 0.1 for _text, at in found.values())
    rows = SIMPLE.rows
    share = rows.contributions.loc["Campus", [1, 2]] @ SIMPLE.inertias[[1, 2]]
    share *= 100 / SIMPLE.inertias[[1, 2]].sum()
    expected = [*rows.principal.loc["Campus", [1, 2]], rows.masses["Campus"], share]
    expected.append(rows.cos2.loc["Campus", [1, 2]].sum())
    numbers = [float(line.rpartition(": ")[2]) for line in found["Campus"][0].splitlines()[1:]]
    assert numbers == pytest.approx(expected, rel=1e-3)
    # The tips lie as the coordinates do: an SVG's y runs down.
    at = np.array([found[name][1] for name in TABLE.index])
    assert np.corrcoef(at[:, 1], rows.principal[2])[0, 1] == pytest.approx(-1, abs=1e-5)


def test_users_text_stays_text():
    names = [*AWKWARD[:4], "</title></svg>", 'url(#a) id="b"\0']
    own = picture(fp.correspondence(TABLE.set_axis(names)), Drawing("map", '"><b>'), "en")
    root = ElementTree.fromstring(own.svg)
    assert not {"script", "b", "style"} & {element.tag for element in root.iter()}
    assert all(any(tip.startswith(name.strip("\0")) for tip in tips(root)) for name in names)


def test_individuals_are_named_only_on_request_or_by_their_row_numbers():
    data = fp.datasets.linnerud()
    people = data.set_axis([f"person {i}" for i in range(20)])
    fit = fp.canonical_correlation(people.iloc[:, :3], people.iloc[:, 3:])
    assert len(tips(svg(fit, "scores", labels=False))) == 20
    assert "person" not in picture(fit, Drawing("scores", ""), "en").svg
    assert sum("person" in tip for tip in tips(svg(fit, "scores", names=True))) == 20
    fit = fp.canonical_correlation(data.iloc[:, :3], data.iloc[:, 3:])
    assert {tip.split()[0] for tip in tips(svg(fit, "scores"))} == set(map(str, data.index))


def test_supplementary_individuals_are_not_named_either():
    answers = fp.datasets.penguins()[["species", "island"]].rename(index="person {}".format)
    fit = fp.multiple_correspondence(answers, supplementary_individuals=["person 3"])
    assert "person" not in picture(fit, Drawing("individuals", ""), "en").svg
    assert "person 3" in picture(fit, Drawing("individuals", ""), "en", names=True).svg


def test_in_a_crowd_neighbours_share_a_tip_and_none_is_left_out():
    data = pd.DataFrame(np.random.default_rng(0).normal(size=(20_000, 2)))
    found = tips(svg(fp.canonical_correlation(data[[0]], data[[1]]), "scores"))
    more = [int(n.replace(",", "")) for tip in found for n in re.findall(r"\(\+(.+)\)", tip)]
    assert len(found) <= MAX_TIPS and len(found) + sum(more) == 20_000


def test_the_figures_of_a_page_share_no_id_and_every_reference_is_their_own():
    seen = set()
    for kind in ("map", "scree", "mosaic"):
        text = picture(SIMPLE, Drawing(kind, ""), "en").svg
        ids = set(re.findall(r' id="(.+?)"', text))
        assert ids == set(re.findall(r'(?:url\(|href=")#([^)"]+)', text)) and not ids & seen
        seen |= ids


def test_threads_leak_no_settings_and_draw_the_same():
    with mpl.rc_context({"font.size": 17}):
        before = dict(mpl.rcParams)
        with ThreadPoolExecutor(4) as pool:
            drawn = set(pool.map(lambda _: picture(SIMPLE, Drawing("scree", ""), "en"), range(8)))
        assert dict(mpl.rcParams) == before
    assert len(drawn) == 1
