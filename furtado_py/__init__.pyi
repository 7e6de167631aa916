from . import crosscheck as crosscheck
from . import datasets as datasets
from . import estimators as estimators
from . import plots as plots
from . import r as r
from ._display.cautions import Caution as Caution
from .analysis.canonical.fitting import canonical_correlation as canonical_correlation
from .analysis.canonical.fitting import (
    canonical_correlation_from_matrix as canonical_correlation_from_matrix,
)
from .analysis.canonical.result import CanonicalFit as CanonicalFit
from .analysis.canonical.result import CanonicalGroups as CanonicalGroups
from .analysis.clusters import Clusters as Clusters
from .analysis.multiple.fitting import multiple_correspondence as multiple_correspondence
from .analysis.multiple.fitting import (
    multiple_correspondence_from_matrix as multiple_correspondence_from_matrix,
)
from .analysis.multiple.result import MultipleCorrespondenceFit as MultipleCorrespondenceFit
from .analysis.simple.fitting import correspondence as correspondence
from .analysis.simple.result import CorrespondenceFit as CorrespondenceFit
from .errors import DiffersFromR as DiffersFromR
from .errors import FurtadoWarning as FurtadoWarning
from .errors import InputError as InputError
from .errors import MissingDependency as MissingDependency
from .reading.table import read_table as read_table
from .report._page import write_report as write_report
from .report._tables import write_tables as write_tables
from .steps.canonical import eigen_route as eigen_route
from .steps.canonical import matrixsqrt as matrixsqrt
from .steps.canonical import matrixsqrtinv as matrixsqrtinv
from .steps.canonical import partition_covariance as partition_covariance
from .steps.canonical import quality_of_fit as quality_of_fit
from .steps.canonical import r2_1_k as r2_1_k
from .steps.canonical import r2_2_k as r2_2_k
from .steps.canonical import sequential_bartlett as sequential_bartlett
from .steps.canonical import structure_correlations as structure_correlations
from .steps.contingency import burt_matrix as burt_matrix
from .steps.contingency import chi2_distances as chi2_distances
from .steps.contingency import chi2_test as chi2_test
from .steps.contingency import column_masses as column_masses
from .steps.contingency import column_profiles as column_profiles
from .steps.contingency import correspondence_matrix as correspondence_matrix
from .steps.contingency import expected_table as expected_table
from .steps.contingency import factor_matrices as factor_matrices
from .steps.contingency import indicator_matrix as indicator_matrix
from .steps.contingency import row_masses as row_masses
from .steps.contingency import row_profiles as row_profiles
from .steps.contingency import standardized_residuals as standardized_residuals
from .steps.contingency import total_inertia as total_inertia

__version__: str
