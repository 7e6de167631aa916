"""The tables of R's factoextra package (Kassambara and Mundt)."""

from furtado_py.r._factoextra.components import get_pca, get_pca_ind, get_pca_var
from furtado_py.r._factoextra.correspondence import (
    get_ca,
    get_ca_col,
    get_ca_row,
    get_mca,
    get_mca_ind,
    get_mca_var,
)
from furtado_py.r._factoextra.eigenvalues import get_eig, get_eigenvalue
from furtado_py.r._factoextra.results import Extract

__all__ = [
    "Extract",
    "get_ca",
    "get_ca_col",
    "get_ca_row",
    "get_eig",
    "get_eigenvalue",
    "get_mca",
    "get_mca_ind",
    "get_mca_var",
    "get_pca",
    "get_pca_ind",
    "get_pca_var",
]
