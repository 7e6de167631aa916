"""Joint analysis is admissible, and is refused where the data do not determine it."""

import numpy as np
import pytest
from hypothesis import given, settings

import furtado_py as fp
from tests.correspondence_support import random_answers, seeds
from tests.support import frozen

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


def test_a_bounded_fit_is_the_best_admissible_one():
    """The map's misfit has no slope, where a block counts only for what it has over its bound."""
    reference = frozen("labelled")
    fit = mca(reference["answers"], "joint", supplementary_variables=4)
    masses, owners = fit.categories.masses.to_numpy(), fit.categories.labels.codes[0]
    roots = np.sqrt(masses)
    residuals = fit.burt.to_numpy() / fit.burt.to_numpy().sum() / np.outer(roots, roots)
    residuals -= np.outer(roots, roots)

    def slope(principal, singular_values):
        factor = roots[:, None] * principal / np.sqrt(singular_values)
        model = factor @ factor.T
        misfit, over = model - residuals, []
        for owner in np.unique(owners):
            block = np.ix_(owners == owner, owners == owner)
            values, vectors = np.linalg.eigh(model[block])
            excess = np.maximum(values - 1 / len(fit.variables), 0)
            misfit[block] = (vectors * excess) @ vectors.T
            over.append(excess.any())
        return np.abs(misfit @ factor).max(), fit.variables[over].tolist()

    ours, held = slope(fit.categories.principal.to_numpy(), np.sqrt(fit.inertias.to_numpy()))
    assert ours < 1e-11 and held == fit.at_bound.tolist() and len(held) == 1
    # mjca knows no bound, so its map fails this check, in the same variable.
    free = reference["joint"]
    theirs, over = slope(np.asarray(free["colpcoord"])[: len(masses), :2], np.array(free["sv"])[:2])
    assert theirs > 1e-4 and over == held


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
