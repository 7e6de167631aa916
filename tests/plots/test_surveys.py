"""The rules of a readable map, on the data that courses use."""

import io

import numpy as np
import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

import furtado_py as fp
from tests.figures import drawn, legend, texts
from tests.plots.labels import check_labels, note, rendered, sheet, written

# The columns that are active, and those that are supplementary, counted from 1.
SURVEYS = {"tea": ("1:18", "20:36"), "hobbies": ("1:18", "19:22"), "poison": ("5:15", "3:4")}


@pytest.fixture(scope="module")
def fits(R):
    table = R("data(housetasks, package = 'factoextra'); housetasks")
    found = {"housetasks": fp.correspondence(table)}
    for name, columns in SURVEYS.items():
        R(f"data({name}, package = 'FactoMineR'); NULL")
        active, extra = (R(f"{name}[{own}]") for own in columns)
        answers = active.join(extra).astype(object).fillna("NA")
        found[name] = fp.multiple_correspondence(answers, supplementary_variables=list(extra))
    return found


def plot(fit, *kind, **options):
    return rendered(fit.plot(*kind, ax=sheet(), **options))


@pytest.mark.parametrize(
    ("name", "kind", "labelled", "beside"),
    [
        ("housetasks", "map", 1, 0.9),
        ("poison", "map", 1, 0.6),
        ("hobbies", "map", 1, 0.6),
        ("tea", "map", 0.5, 0.6),
        ("poison", "supplementary", 1, 0.6),
        ("hobbies", "supplementary", 1, 0.6),
        ("tea", "supplementary", 0.5, 0.6),
        ("poison", "variables", 1, 0.6),
        ("hobbies", "variables", 0.5, 0.6),
        ("tea", "variables", 0.3, 0.6),
    ],
)
def test_labels_sit_beside_their_points_and_the_data_fill_the_frame(
    R, fits, name, kind, labelled, beside
):
    ax = plot(fits[name], kind)
    xy, count = np.vstack(drawn(ax)), len(written(ax))
    assert check_labels(ax) >= beside
    assert count >= labelled * len(xy)
    assert note(ax) == (f"{count} of {len(xy)} points labelled" if count < len(xy) else "")
    filled = np.ptp(ax.transData.transform(xy), axis=0) / ax.bbox.size
    assert filled.max() > 0.8 and ax.get_aspect() == 1
    assert kind != "map" or filled.min() > 0.7
    assert ax.get_legend() is None or len(legend(ax)) <= 12


def test_in_a_small_frame_the_categories_that_contribute_least_go_unlabelled(R, fits):
    fit, ax = fits["tea"], sheet()
    fit.plot(ax=ax).figure.set_size_inches(4.5, 5)
    check_labels(rendered(ax))
    shares = (fit.categories.contributions[[1, 2]] @ fit.inertias[[1, 2]]).to_numpy()
    shown = np.array([text.get_visible() for text in ax.texts])
    assert 15 < shown.sum() < 45 and shares[shown].min() > shares[~shown].max()


@pytest.mark.parametrize(("name", "least"), [("poison", 22), ("tea", 23), ("hobbies", 39)])
def test_the_rules_hold_in_axes_of_matplotlibs_default_size(R, fits, name, least):
    ax = rendered(fits[name].plot(ax=Figure().add_subplot()))
    assert check_labels(ax) >= 0.6 and len(written(ax)) >= least


def test_labels_are_short_where_that_is_clear(R, fits):
    assert "Icecream_y" in texts(plot(fits["poison"]).texts)
    assert {"Earl Grey", "Not.breakfast", "How: other"} < set(texts(plot(fits["tea"]).texts))
    assert {"Reading: 1", "TV: 4"} < set(texts(plot(fits["hobbies"]).texts))


def test_supplementary_categories_have_their_own_map_type_and_colours(R, fits):
    fit = fits["tea"]
    assert {text.get_style() for text in plot(fit).texts} == {"normal"}
    ax = plot(fit, "supplementary")
    assert {text.get_style() for text in ax.texts} == {"italic"}
    variables = fit.categories.supplementary.labels.get_level_values(0)
    colors = [to_hex(text.get_color()) for text in ax.texts]
    assert len(set(zip(variables, colors, strict=True))) == len(set(colors)) == 17


def test_a_map_is_the_same_each_time(R, fits):
    pictures = [io.BytesIO(), io.BytesIO()]
    for picture in pictures:
        fits["tea"].plot(ax=sheet()).figure.savefig(picture, format="rgba")
    assert pictures[0].getvalue() == pictures[1].getvalue()
