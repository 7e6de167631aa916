"""The warnings of ``mjca`` where its printout is not R's."""

from furtado_py.errors import warn, warn_of_fault
from furtado_py.r._ca.design import MjcaDesign
from furtado_py.r._ca.scalings import ScaledAxes
from furtado_py.r._conventions import warn_of_null_axes


def warn_of_faults(design: MjcaDesign, solution: ScaledAxes, lambda_: str) -> None:
    has_subset, has_passive = design.subset is not None, len(design.passive) > 0
    is_part = len(solution.categories.masses) < design.n_active_categories
    has_missing = any(variable.has_missing for variable in design.active.variables)
    if design.is_reordered:
        warn_of_fault(
            "mjca-not-last",
            "R takes supplementary variables for the last ones, and is wrong or fails where they "
            "are not. Here they are moved to the end.",
        )
    if (lambda_ == "indicator" and is_part) or (lambda_ == "JCA" and has_subset):
        warn_of_fault(
            "mjca-subset-inertias",
            "With subsetcat, R reports the inertias of the whole analysis beside the coordinates "
            "of the subset. Here both are the subset's.",
        )
    if lambda_ == "indicator" and has_passive:
        warn_of_fault(
            "mjca-burt-scaling",
            "R gives supplementary categories the principal coordinates and squared correlations "
            "of the Burt scaling. Here they have the indicator scaling, like the active ones.",
        )
    if lambda_ == "adjusted" and has_missing and not has_subset:
        warn_of_fault(
            "mjca-incomplete-inertias",
            "With missing answers, R's adjusted inertias are not those of its own principal "
            "coordinates. Here they are.",
        )
    if lambda_ == "adjusted" and (solution.cosines[:, 1:] == 1).any():
        warn_of_fault(
            "mjca-wrong-axis",
            "Where a category's adjusted squared correlation exceeds 1 on a later axis, R reports "
            "1 on the first axis instead. Here it is on its own axis.",
        )
    if lambda_ == "JCA" and has_passive:
        warn_of_fault(
            "mjca-squared-scaling",
            "R divides the principal coordinates of supplementary categories by sv² for their "
            "standard coordinates. Here they are divided by sv, like the active ones.",
        )
    if lambda_ == "JCA" and has_missing:
        warn_of_fault(
            "mjca-drifting-masses",
            "With missing answers, R's JCA lets the masses drift as it iterates. Here they stay "
            "those of the data.",
        )
    # With one axis or none, R's adjusted and joint analyses fail and print nothing.
    if solution.axes_in_r > 1:
        warn_of_null_axes(solution.axes_in_r, len(solution.sv))
    if not solution.converged:
        warn(
            "JCA stopped at maxit before it converged, as it does in R, which does not say so. "
            "Raise maxit."
        )
