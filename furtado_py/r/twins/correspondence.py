"""Correspondence analysis by the ca and FactoMineR packages."""

from furtado_py.r.twins.row import Axes, Twin

_POINTS = (("colcoord", "colpcoord"), ("rowcoord", "rowpcoord"))
_SQUARES = ("*$contrib", "*$cos2", "*$eta2")

TWINS: tuple[Twin, ...] = (
    Twin("ca", "ca", "_ca", "Simple correspondence analysis", axes=Axes("sv", _POINTS)),
    Twin(
        "ca",
        "mjca",
        "_ca",
        "Multiple and joint correspondence analysis",
        axes=Axes("sv", _POINTS, ("rowctr", "rowcor", "colctr", "colcor")),
    ),
    Twin("ca", "cacoord", "_ca", "Coordinates in a map's scaling"),
    Twin("ca", "caconv", "_ca", "Between tables, answers, indicator and Burt matrices"),
    Twin(
        "FactoMineR",
        "CA",
        "_factominer",
        "Simple correspondence analysis",
        axes=Axes(
            "svd$vs",
            (
                ("col$coord", "svd$V", "col.sup$coord"),
                ("row$coord", "svd$U", "*$coord", "*$v.test"),
            ),
            _SQUARES,
        ),
    ),
    Twin(
        "FactoMineR",
        "MCA",
        "_factominer",
        "Multiple correspondence analysis",
        axes=Axes(
            "svd$vs",
            (("var$coord", "svd$V", "var$v.test"), ("ind$coord", "svd$U", "*$coord", "*$v.test")),
            _SQUARES,
        ),
    ),
    Twin("FactoMineR", "dimdesc", "_factominer", "What each axis is tied to"),
)
