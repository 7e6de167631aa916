"""Canonical correlation."""

from furtado_py.r.twins.row import Axes, Skip, Twin

_PAIRS = Axes(
    "cor",
    (("xcoef", "scores$*xscores"), ("ycoef", "scores$*yscores")),
    scalings={("?coef", "scores$?scores"): "sample size"},
    coefficients={"xcoef": "xcenter", "ycoef": "ycenter"},
)
_LABELS = (Skip(("names$*",), "They repeat the labels of the input."),)

TWINS: tuple[Twin, ...] = (
    Twin(
        "stats",
        "cancor",
        "_base",
        "Canonical correlations",
        axes=_PAIRS,
        marks=("cor", "xcoef", "ycoef", "xcenter"),
        analysis="cca",
    ),
    Twin(
        "CCA",
        "cc",
        "_cca",
        "Canonical correlations, with scores and loadings",
        axes=_PAIRS,
        skipped=_LABELS,
        marks=("cor", "xcoef", "ycoef", "scores$xscores"),
        analysis="cca",
    ),
    Twin("CCA", "rcc", "_cca", "The same with a ridge", axes=_PAIRS, skipped=_LABELS),
    Twin("CCA", "comput", "_cca", "Scores and loadings of given coefficients"),
    Twin("CCA", "matcor", "_cca", "Correlations within and between the sets"),
    Twin("CCA", "loo", "_cca", "The leave-one-out score of a ridge"),
    Twin("CCA", "estim.regul", "_cca", "That score over a grid of ridges"),
    Twin("CCP", "p.asym", "_ccp", "Asymptotic tests of the correlations"),
    Twin("CCP", "p.perm", "_ccp", "Their permutation test", "random"),
)
