"""Joint analysis is admissible, and is refused where the data do not determine it."""

import numpy as np
import pytest
from hypothesis import given, settings

import furtado_py as fp
from tests.correspondence_support import random_answers, seeds
from tests.support import assert_close, frozen

mca = fp.multiple_correspondence
pytestmark = pytest.mark.filterwarnings("ignore:Joint analysis did not converge")


def assert_admissible(fit, answers):
    """No axis has more inertia than in the Burt matrix, which is what the bound ensures."""
    burt = mca(answers, "burt", len(fit.inertias))
    assert (fit.inertias <= burt.inertias * (1 + 1e-12)).all()
    assert (fit.categories.inertias <= burt.categories.inertias * (1 + 1e-9)).all()


def test_a_variable_at_its_bound_is_named(R):
    tea = R("data(tea, package = 'FactoMineR'); tea")
    tea = tea[["Tea", "How", "how", "sugar", "where", "always"]]
    with pytest.warns(fp.FurtadoWarning, match="'where' is held at its bound"):
        fit = mca(tea, "joint")
    assert_admissible(fit, tea)
    assert fit.at_bound.tolist() == ["where"] and not fit.converged
    assert {c.key: c.labels for c in fit.cautions()}["at_bound"] == ("where",)
    assert fit.percent.sum() > mca(tea, "greenacre", 2).percent.sum()


def test_a_bound_that_hardly_binds_leaves_the_fit_near_that_of_mjca():
    reference = frozen("labelled")
    fit = mca(reference["answers"], "joint", supplementary_variables=4)
    theirs = np.asarray(reference["joint"]["sv"])[:2]
    assert len(fit.at_bound) == 1
    assert_close(np.sqrt(fit.inertias), theirs, 0.05)


@settings(max_examples=25)
@given(seeds)
def test_no_fit_is_inadmissible(seed):
    answers = random_answers(seed, n=120, variables=3 + seed % 3)
    try:
        fit = mca(answers, "joint")
    except fp.InputError as error:
        assert "do not determine" in str(error)
    else:
        assert_admissible(fit, answers)


@pytest.mark.parametrize("n_axes", [1, 2])
def test_the_penguins_do_not_determine_it(n_axes):
    birds = fp.datasets.penguins()[["species", "island", "sex"]]
    for answers in (birds, birds.dropna(), birds.dropna().iloc[1:]):
        with pytest.raises(fp.InputError, match=r"do not determine.*'greenacre'"):
            mca(answers, "joint", n_axes)


def test_the_refusal_names_a_number_of_axes_that_works():
    answers = random_answers(3, variables=3)
    with pytest.raises(fp.InputError, match="or n_axes=1"):
        mca(answers, "joint")
    assert_admissible(mca(answers, "joint", 1), answers)
