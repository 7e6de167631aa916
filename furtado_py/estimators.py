"""The three analyses as scikit-learn transformers, for pipelines and grid searches."""

from typing import Any, Literal, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from furtado_py import canonical_correlation, correspondence, multiple_correspondence
from furtado_py._core.canonical.whitening import unit_columns
from furtado_py._core.covariance import pairwise_correlation
from furtado_py._core.types import Floats
from furtado_py._inputs.kinds import CountsLike, Label, MatrixLike, TableLike
from furtado_py._inputs.roles.rows import summary_mask
from furtado_py._inputs.sets import require_same_rows
from furtado_py.analysis.canonical.variables import VariableSet
from furtado_py.errors import InputError, check_choice, check_count, import_extra

import_extra("sklearn", "furtado_py.estimators", "scikit-learn")

from sklearn import base  # noqa: E402
from sklearn.utils import Tags, validation  # noqa: E402

__all__ = ["CA", "CCA", "MCA"]

type ArrayPair = tuple[Floats, Floats]


class _Transformer(base.ClassNamePrefixFeaturesOutMixin, base.TransformerMixin, base.BaseEstimator):
    n_components: int | None

    @property
    def _n_features_out(self) -> int:
        return self.n_components_

    def _most_components(self) -> int | None:
        return None if self.n_components is None else check_count("n_components", self.n_components)

    def _validated(self, X: CountsLike, *, reset: bool, **options: Any) -> Any:
        """X as scikit-learn checks it, under the names that it had in the fit."""
        if not reset:
            validation.check_is_fitted(self)
        values = validation.validate_data(self, X, reset=reset, **options)
        if not isinstance(values, np.ndarray) or not hasattr(self, "feature_names_in_"):
            return values
        index = X.index if isinstance(X, pd.DataFrame) else None
        return pd.DataFrame(values, index, self.feature_names_in_, copy=False)

    def _coordinates(self, X: MatrixLike) -> Floats:
        validation.check_is_fitted(self)
        values = validation.check_array(X, input_name="X", estimator=self)
        if values.shape[1] != self.n_components_:
            raise InputError(
                f"X has {values.shape[1]} columns for {self.n_components_} components."
            )
        return values


class CCA(_Transformer):
    """Canonical correlation analysis: the pairs U = a'X and V = b'y of largest correlation.

    Parameters
    ----------
    n_components : int or None
        The most pairs to keep. None keeps all.
    ridge : float, pair of floats or "cv", optional
        What to add to the variances of both sets, or of each. Sets may then be wider than long.
    with_y : bool
        Whether `transform` and `fit_transform`, given ``y``, return both sets' scores, as
        scikit-learn's own CCA does. Set it to False where another step of a pipeline follows.
    summary_rows : bool, optional
        As in `furtado_py.canonical_correlation`.

    Attributes
    ----------
    correlations_ : array
        Of the pairs kept.
    n_components_ : int
    x_weights_, y_weights_ : array
        The coefficients, a column for each pair: the scores are the centred data times these.
    x_loadings_, y_loadings_ : array
        Each variable's correlations with its own set's scores.
    analysis_ : CanonicalFit
        The coefficients, loadings, tests and summary, of every pair. It holds no rows of data.

    References
    ----------
    Hotelling (1936), Relations between two sets of variates, *Biometrika* 28.

    Examples
    --------
    >>> import furtado_py as fp
    >>> soils = fp.datasets.soils()
    >>> cca = fp.estimators.CCA().fit(soils[["Ca", "Mg"]], soils[["SB", "t"]])
    >>> cca.correlations_.round(6).tolist()
    [0.999723, 0.220494]
    """

    def __init__(
        self,
        n_components: int | None = 2,
        *,
        ridge: float | tuple[float, float] | Literal["cv"] | None = None,
        with_y: bool = True,
        summary_rows: bool | None = None,
    ):
        self.n_components = n_components
        self.ridge = ridge
        self.with_y = with_y
        self.summary_rows = summary_rows

    def fit(self, X: TableLike, y: TableLike | None) -> Self:
        """Find the pairs of the two sets ``X`` and ``y``."""
        most = self._most_components()
        x, y = self._sets(X, y, reset=True, ensure_min_samples=2)
        sets = [np.asarray(own, dtype=float).reshape(len(x), -1) for own in (x, y)]
        summaries = summary_mask(sets, getattr(x, "index", None), None, self.summary_rows)
        if summaries is not None:  # the regressions below must leave them out too
            x, y, *sets = (own[~summaries] for own in (x, y, *sets))
        self.analysis_ = canonical_correlation(
            x, y, ridge=self.ridge, summary_rows=False, keep_data=False
        )
        self.correlations_ = self.analysis_.correlations.to_numpy()[:most]
        self.n_components_ = len(self.correlations_)
        self.x_weights_ = _weights(self.analysis_.x, x, "X")[:, :most]
        self.y_weights_ = _weights(self.analysis_.y, y, "Y")[:, :most]
        self._x_mean, self._y_mean = (own.mean(axis=0) for own in sets)
        first, second = sets[0] - self._x_mean, sets[1] - self._y_mean
        u, v = first @ self.x_weights_, second @ self.y_weights_
        self.x_loadings_ = unit_columns(first).T @ unit_columns(u)
        self.y_loadings_ = unit_columns(second).T @ unit_columns(v)
        self._x_on_u, self._y_on_v = _slopes(first, u), _slopes(second, v)
        self._y_on_u = _slopes(second, u)
        self._y_is_vector = np.ndim(y) == 1
        return self

    def transform(self, X: TableLike, y: TableLike | None = None) -> Floats | ArrayPair:
        """The scores of ``X`` or, given ``y`` too, a tuple of both sets' scores."""
        if y is not None and self.with_y:
            return self._scores(X, y)
        return self._x_scores(X)

    def fit_transform(self, X: TableLike, y: TableLike | None = None) -> Floats | ArrayPair:
        """`fit`, and then `transform` of both arguments."""
        return self.fit(X, y).transform(X, y)

    def inverse_transform(self, X: MatrixLike, y: MatrixLike | None = None) -> Floats | ArrayPair:
        """The least-squares estimate of a set from its scores: of X, or given ``y`` of both."""
        validation.check_is_fitted(self)
        x = self._x_mean + self._coordinates(X) @ self._x_on_u
        return x if y is None else (x, self._y_mean + self._coordinates(y) @ self._y_on_v)

    def predict(self, X: TableLike) -> Floats:
        """The least-squares estimate of y from the scores of ``X``: reduced-rank regression."""
        predicted = self._x_scores(X) @ self._y_on_u + self._y_mean
        return predicted[:, 0] if self._y_is_vector else predicted

    def score(self, X: TableLike, y: TableLike | None) -> float:
        """The mean correlation of the pairs on these rows. A constant variate counts as zero."""
        return float(np.nan_to_num(pairwise_correlation(*self._scores(X, y)).diagonal()).mean())

    def _x_scores(self, X: TableLike) -> Floats:
        x = self._validated(X, reset=False)
        return np.array(self.analysis_.transform(x).to_numpy()[:, : self.n_components_])

    def _scores(self, X: TableLike, y: TableLike | None) -> ArrayPair:
        x, y = self._sets(X, y, reset=False)
        u, v = np.hsplit(self.analysis_.transform(x, y).to_numpy(), 2)
        return u[:, : self.n_components_].copy(), v[:, : self.n_components_].copy()

    def _sets(self, X: TableLike, y: TableLike | None, **options: Any) -> tuple[Any, Any]:
        if y is None:
            raise ValueError("CCA requires y to be passed, but the target y is None.")
        x = self._validated(X, **options)
        values = validation.check_array(y, ensure_2d=False, input_name="y", estimator=self)
        validation.check_consistent_length(x, values)
        if isinstance(X, pd.DataFrame) and isinstance(y, pd.DataFrame | pd.Series):
            require_same_rows(X.index, y.index, ("X", "y"))
        if not isinstance(y, pd.DataFrame):
            return x, values
        # Earlier steps may well give both sets the same names, such as pca0.
        taken = set(getattr(self, "feature_names_in_", ()))
        names = [f"{name}_y" if name in taken else name for name in y.columns]
        return x, pd.DataFrame(values, getattr(x, "index", None), names, copy=False)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = tags.target_tags.multi_output = True
        return tags


def _weights(fitted: VariableSet, data: pd.DataFrame | Floats, letter: str) -> Floats:
    """The coefficients, with zeros for the columns that were set aside."""
    width = len(fitted.names) + len(fitted.set_aside)
    names = getattr(data, "columns", [f"{letter}{j + 1}" for j in range(width)])
    return np.array(fitted.coefficients.reindex(names, fill_value=0.0))


def _slopes(centred: Floats, scores: Floats) -> Floats:
    """Of each column's regression on the scores, which a ridge leaves correlated."""
    return np.linalg.lstsq(scores.T @ scores, scores.T @ centred)[0]


class CA(_Transformer):
    """Simple correspondence analysis of counts, dense or sparse. It places each row's profile.

    A row's coordinates are its profile times the columns' standard coordinates. A row without
    counts is placed at the origin, where the average profile lies.

    Parameters
    ----------
    n_components : int or None
        The most axes to keep. None keeps all.
    row_labels, summary_rows : bool, optional
        As in `furtado_py.correspondence`.

    Attributes
    ----------
    inertias_ : array
        Of the axes kept.
    n_components_ : int
    analysis_ : CorrespondenceFit

    References
    ----------
    Greenacre (2017), *Correspondence Analysis in Practice*, chapter 12.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.estimators.CA().fit_transform(fp.datasets.streaming()).round(3).tolist()
    [[-0.221], [0.221]]
    """

    def __init__(
        self,
        n_components: int | None = 2,
        *,
        row_labels: bool | None = None,
        summary_rows: bool | None = None,
    ):
        self.n_components = n_components
        self.row_labels = row_labels
        self.summary_rows = summary_rows

    def fit(self, X: CountsLike, y: object = None) -> Self:
        """Find the axes of the table ``X``. ``y`` is ignored."""
        counts = self._counts(X, reset=True, ensure_min_samples=2, ensure_min_features=2)
        self.analysis_ = correspondence(
            counts,
            n_axes=self._most_components(),
            row_labels=self.row_labels,
            summary_rows=self.summary_rows,
        )
        self.inertias_ = self.analysis_.inertias.to_numpy()
        self.n_components_ = len(self.inertias_)
        return self

    def transform(self, X: CountsLike) -> Floats:
        """The principal coordinates of the rows."""
        return self._place(X)[0]

    def inverse_transform(self, X: MatrixLike) -> Floats:
        """The profiles of rows at these coordinates. A column that was empty in the fit is zero."""
        coordinates = self._coordinates(X)
        profiles = self.analysis_.inverse_transform(coordinates)
        columns = getattr(self, "feature_names_in_", range(self.n_features_in_))
        return np.array(profiles.reindex(columns=columns, fill_value=0.0))

    def score(self, X: CountsLike, y: object = None) -> float:
        """The inertia of these rows on the axes: their mean squared distance, weighted by mass."""
        coordinates, totals = self._place(X)
        return float(totals @ np.square(coordinates).sum(axis=1) / (totals.sum() or 1))

    def _place(self, X: CountsLike) -> ArrayPair:
        counts = self._counts(X, reset=False)
        labels = pd.Index(getattr(counts, "columns", range(self.n_features_in_)))
        totals = np.asarray(counts @ labels.isin(self.analysis_.columns.labels).astype(float))
        coordinates, placed = np.zeros((len(totals), self.n_components_)), totals > 0
        if placed.any():
            coordinates[placed] = self.analysis_.transform(
                counts if placed.all() else counts[placed]
            )
        return coordinates, totals

    def _counts(self, X: CountsLike, **options: Any) -> Any:
        return self._validated(X, accept_sparse="csr", ensure_non_negative=True, **options)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.positive_only = True
        return tags


class MCA(_Transformer):
    """Multiple correspondence analysis of categorical variables. It places each individual.

    An individual lies at the mean of its categories' standard coordinates. A missing answer is a
    category of its own.

    Parameters
    ----------
    n_components : int or None
        The most axes to keep. None keeps all, or two for "joint".
    method : {"indicator", "burt", "benzecri", "greenacre", "joint"}
        As in `furtado_py.multiple_correspondence`.
    handle_unknown : {"error", "ignore"}
        A level that the fit has not seen is refused by name, or else pulls in no direction.
    weights : label or False, optional
        The column of frequencies. By default one such as ``Freq`` is taken for it.
    summary_rows : bool, optional
        As in `furtado_py.multiple_correspondence`.

    Attributes
    ----------
    inertias_ : array
        Of the axes kept, by the ``method``.
    n_components_ : int
    analysis_ : MultipleCorrespondenceFit
        It holds no rows of data.

    References
    ----------
    Greenacre (2017), *Correspondence Analysis in Practice*, chapter 18.

    Examples
    --------
    >>> import furtado_py as fp
    >>> answers = fp.datasets.penguins()[["species", "island"]]
    >>> fp.estimators.MCA().fit_transform(answers).shape
    (344, 2)
    """

    def __init__(
        self,
        n_components: int | None = 2,
        *,
        method: str = "indicator",
        handle_unknown: str = "error",
        weights: Label = None,
        summary_rows: bool | None = None,
    ):
        self.n_components = n_components
        self.method = method
        self.handle_unknown = handle_unknown
        self.weights = weights
        self.summary_rows = summary_rows

    def fit(self, X: TableLike, y: object = None) -> Self:
        """Find the axes of the answers ``X``. ``y`` is ignored."""
        check_choice("handle_unknown", self.handle_unknown, ("error", "ignore"))
        answers, most = self._answers(X, reset=True), self._most_components()
        self.analysis_ = multiple_correspondence(
            answers,
            self.method,
            most,
            weights=self.weights,
            summary_rows=self.summary_rows,
            keep_data=False,
        )
        self.inertias_ = self.analysis_.inertias.to_numpy()
        self.n_components_ = len(self.inertias_)
        return self

    def transform(self, X: TableLike) -> Floats:
        """The principal coordinates of the individuals."""
        return self._place(X)

    def inverse_transform(self, X: MatrixLike) -> NDArray[np.object_]:
        """The likeliest answers of individuals at these coordinates."""
        coordinates = self._coordinates(X)
        return self.analysis_.inverse_transform(coordinates).to_numpy(dtype=object)

    def score(self, X: TableLike, y: object = None) -> float:
        """The inertia of these individuals on the axes: their mean squared distance."""
        return float(np.square(self._place(X)).sum(axis=1).mean())

    def _place(self, X: TableLike) -> Floats:
        answers = self._answers(X, reset=False)
        return np.array(self.analysis_.transform(answers, unknown=self.handle_unknown))

    def _answers(self, X: TableLike, *, reset: bool) -> TableLike:
        if not isinstance(X, pd.DataFrame):
            cells = object if isinstance(X, list) else None  # or one text makes every cell text
            return self._validated(X, reset=reset, dtype=cells, ensure_all_finite="allow-nan")
        # As one array, a frame would lose the order of its levels, and their compact codes.
        self._validated(X, reset=reset, skip_check_array=True)
        return X.set_axis(getattr(self, "feature_names_in_", range(X.shape[1])), axis=1)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.categorical = tags.input_tags.string = tags.input_tags.allow_nan = True
        return tags
