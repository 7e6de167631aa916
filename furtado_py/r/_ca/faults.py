"""The warnings of ``mjca`` where its printout is not R's."""

from furtado_py.errors import warn, warn_of_fault
from furtado_py.r._ca.design import MjcaDesign
from furtado_py.r._ca.scalings import ScaledAxes
from furtado_py.r._conventions import warn_of_null_axes

_NOT_LAST = (
    "R takes supplementary variables for the last ones, and is wrong or fails where they are not. "
    "Here they are moved to the end."
)
_SUBSET_INERTIAS = (
    "With subsetcat, R reports the inertias of the whole analysis beside the coordinates of the "
    "subset. Here both are the subset's."
)
_BURT_SCALING = (
    "R gives supplementary categories the principal coordinates and squared correlations of the "
    "Burt scaling. Here they have the indicator scaling, like the active ones."
)
_SQUARED_SCALING = (
    "R divides the principal coordinates of supplementary categories by sv² for their standard "
    "coordinates. Here they are divided by sv, like the active ones."
)
_INCOMPLETE_INERTIAS = (
    "With missing answers, R's adjusted inertias are not those of its own principal coordinates. "
    "Here they are."
)
_WRONG_AXIS = (
    "Where a category's adjusted squared correlation exceeds 1 on a later axis, R reports 1 on the "
    "first axis instead. Here it is on its own axis."
)
_DRIFTING_MASSES = (
    "With missing answers, R's JCA lets the masses drift as it iterates. Here they stay those of "
    "the data."
)


def warn_of_faults(design: MjcaDesign, solution: ScaledAxes, lambda_: str) -> None:
    has_subset, has_passive = design.subset is not None, len(design.passive) > 0
    is_part = len(solution.categories.masses) < design.n_active_categories
    has_missing = any(variable.has_missing for variable in design.active.variables)
    overshoots = lambda_ == "adjusted" and bool((solution.cosines[:, 1:] == 1).any())
    faults = [
        (lambda_, design.is_reordered, "mjca-not-last", _NOT_LAST),
        ("indicator", is_part, "mjca-subset-inertias", _SUBSET_INERTIAS),
        ("indicator", has_passive, "mjca-burt-scaling", _BURT_SCALING),
        (
            "adjusted",
            has_missing and not has_subset,
            "mjca-incomplete-inertias",
            _INCOMPLETE_INERTIAS,
        ),
        ("adjusted", overshoots, "mjca-wrong-axis", _WRONG_AXIS),
        ("JCA", has_subset, "mjca-subset-inertias", _SUBSET_INERTIAS),
        ("JCA", has_passive, "mjca-squared-scaling", _SQUARED_SCALING),
        ("JCA", has_missing, "mjca-drifting-masses", _DRIFTING_MASSES),
    ]
    for method, applies, fault, message in faults:
        if applies and method == lambda_:
            warn_of_fault(fault, message)
    # With one axis or none, R's adjusted and joint analyses fail and print nothing.
    if solution.axes_in_r > 1:
        warn_of_null_axes(solution.axes_in_r, len(solution.sv))
    if not solution.converged:
        warn(
            "JCA stopped at maxit before it converged, as it does in R, which does not say so. "
            "Raise maxit."
        )
