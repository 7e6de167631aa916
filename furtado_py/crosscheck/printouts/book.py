"""What the steps of Ferreira's examples 12.1 to 12.3 print, under the names that they have in R."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from furtado_py._display.language import translator
from furtado_py.crosscheck.printouts.quantity import Misprint, Quantity, by_column, row_or_matrix
from furtado_py.steps import canonical as steps

BOOK = "the book's"
STANDARDIZED = ", standardized"
_ = translator("en")
_RAW_R2 = _("The book's script gives the R² of the raw variables again, for the standardized ones.")
_UNSIGNED = (
    "s11", "s12", "s21", "s22", "inv_sqrt_s11", "inv_sqrt_s22", "invs22", "matriz", "matriz2",
    "matriz3", "Lambda_hat", "Lambda_hat_sqrt_1", "r_U_V", "nvc",
)  # fmt: skip
_OF_THE_FIT = (
    "s11_til", "s22_til", "s12_til", "E11", "E22", "E12", "SQ_E11", "SQ_E22", "SQ_E12", "tr_s11",
    "tr_s22", "R2_1_k", "R2_2_k",
)  # fmt: skip


def _step(name: str, value: object, owner: str = "") -> Quantity:
    """One step. With an owner, each column is a pair, whose sign may flip with that owner's."""
    field = row_or_matrix(value)
    axes = by_column(field) if owner else None
    called = name if len(name) > 2 and name != "res" else ""  # short names may be anything
    return Quantity(f"{BOOK} {name}", field, owner, axes, bool(owner), called=called)


def book_quantities(covariance: pd.DataFrame, p: int, n: int) -> Iterator[Quantity]:
    route = steps.eigen_route(steps.partition_covariance(covariance, p))
    yield from (_step(name, getattr(route, name)) for name in _UNSIGNED)
    yield from (_step(name, getattr(route, name), "book") for name in ("A_hat_t", "B_hat_t"))
    yield from (_step(name, route.P_hat, "book") for name in ("P_hat", "C_hat", "C_hat_t"))
    yield _step("A_hat", route.A_hat_t, "book").across()
    yield _step("D_hat", route.D_hat, "book's second set")
    structure = steps.structure_correlations(route)
    yield from (_step(name, getattr(structure, name)) for name in ("D11", "D22"))
    for name in ("r_U_Y1", "r_U_Y2", "r_V_Y1", "r_V_Y2"):
        yield _step(name, getattr(structure, name).T, "book").across()
    table = row_or_matrix(structure.res)
    yield Quantity(f"{BOOK} res", table, "book", by_column(table) % route.nvc)
    for k in range(1, min(route.nvc, 5) + 1):
        yield from _quality(route, k)
    if n > len(covariance) + 1:
        tests = steps.sequential_bartlett(route.r_U_V, n, p, route.q)
        for k, (statistic, pvalue) in enumerate(zip(tests.statistic, tests.pvalue, strict=True)):
            yield _step("chi2k" if k else "chi2c", statistic)
            yield _step(f"valor_p{k + 1}", pvalue)


def _quality(route: steps.EigenRoute, k: int) -> Iterator[Quantity]:
    fit = steps.quality_of_fit(route, k)

    def with_pairs(quantity: Quantity) -> Quantity:
        return quantity if k == 1 else replace(quantity, name=f"{quantity.name}, k = {k}")

    yield from (with_pairs(_step(name, getattr(fit, name))) for name in _OF_THE_FIT)
    for name, owner in (("A_hat_k_menos", "book"), ("B_hat_k_menos", "book's second set")):
        yield with_pairs(_step(name, getattr(fit, name), owner))
    for name in ("R2_1_k", "R2_2_k"):
        raw = Misprint(_RAW_R2, np.array([[getattr(fit, name)]]))
        standardized = _step(name + STANDARDIZED, getattr(fit, f"{name}_standardized"))
        yield with_pairs(replace(standardized, misprints=(raw,)))
