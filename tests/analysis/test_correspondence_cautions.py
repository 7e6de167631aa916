"""Each trouble is found when it is planted, and not otherwise."""

import numpy as np
import pandas as pd
import pytest
from scipy import linalg, sparse

import furtado_py as fp
from furtado_py.analysis.protocol import Fit
from tests.correspondence_support import random_answers

mca = fp.multiple_correspondence
ANSWERS = random_answers(1, n=2000, variables=6)


def found(fit):
    assert isinstance(fit, Fit)
    english, portuguese = fit.cautions(), fit.cautions("pt")
    assert fit.summary("pt").cautions == tuple(portuguese)
    for one, other in zip(english, portuguese, strict=True):
        assert one.key == other.key and one.text != other.text and one.advice != other.advice
    return {caution.key: caution for caution in english}


def test_clean_data_raise_none():
    assert not found(fp.correspondence(fp.datasets.streaming()))
    assert not found(mca(ANSWERS, "greenacre"))
    assert not found(mca(np.random.default_rng(0).integers(3, size=(500, 8)), "greenacre"))
    assert not found(fp.correspondence([[10, 20], [20, 40]]))


def test_cautions_of_a_table():
    assert set(found(fp.correspondence(fp.datasets.streaming() / 7))) == {"not_counts"}
    rare = fp.correspondence(pd.DataFrame([[50, 48, 5], [47, 52, 6], [0, 0, 3]], list("abc")))
    assert found(rare)["small_expected_counts"].values["small"] == (rare.expected < 5).sum().sum()
    assert found(rare)["rare_points"].labels == ("c",)
    assert "Harbour" in found(fp.correspondence(fp.datasets.commutes()))["poorly_shown"].labels


def test_cautions_of_answers():
    assert set(found(mca(ANSWERS, "burt"))) == {"optimistic_percentages"}
    few = ANSWERS.head(40).assign(a=["z"] + ["y"] * 39)
    assert {"rare_categories", "small_sample", "low_percentages"} <= set(found(mca(few)))
    assert ("a", "z") in found(mca(few))["rare_categories"].labels


def test_tied_axes():
    ring = linalg.circulant([90, 30, 10, 30]) + np.diag([2, 0, 0, 1])
    assert found(fp.correspondence(ring))["nearly_tied"].labels == (1, 2)
    apart = [[900, 50, 50], [50, 500, 350], [50, 350, 500]]
    assert "nearly_tied" not in found(fp.correspondence(apart))
    rng = np.random.default_rng(0)
    traits = rng.normal(size=(500, 2)).repeat(4, axis=1) + rng.normal(size=(500, 8)) > 0
    assert found(mca(traits))["nearly_tied"].labels == (1, 2)


def test_an_axis_that_a_few_missing_answers_make():
    answers = ANSWERS.copy()
    answers.iloc[:20, :4] = np.nan
    caution = found(mca(answers))["missing_axis"]
    assert caution.values["axis"] == 1 and caution.values["contribution"] > 0.9
    assert set(caution.labels) == {(f"v{q}", "NA") for q in range(4)}
    assert "missing_axis" not in found(mca(answers, exclude="NA"))
    scattered = ANSWERS.mask(np.random.default_rng(0).random(ANSWERS.shape) < 0.01)
    assert "missing_axis" not in found(mca(scattered, n_axes=2))


@pytest.mark.parametrize("is_sparse", [False, True])
def test_an_inertia_of_one_names_the_small_group_of_a_table(is_sparse):
    table = linalg.block_diag(np.arange(1, 31).reshape(6, 5), [[2, 1]])
    caution = found(fp.correspondence(sparse.csr_array(table) if is_sparse else table, 1))
    assert caution["separate_group"].labels == (6, 5, 6)
    assert "the rows 7 and the columns 6, 7" in caution["separate_group"].text


@pytest.mark.parametrize("method", ["indicator", "greenacre"])
@pytest.mark.parametrize("n", [12, 200])
def test_an_inertia_of_one_names_the_small_group_of_answers(method, n):
    answers = ANSWERS.head(n).astype(str)
    answers.iloc[4:6] = "refused"
    caution = found(mca(answers, method))["separate_group"]
    assert caution.labels == tuple((name, "refused") for name in answers)
    assert caution.values["share"] == pytest.approx(2 / n)
