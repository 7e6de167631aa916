"""Correspondence analysis by the ca and FactoMineR packages."""

from dataclasses import replace

from furtado_py.r.twins.row import Axes, LabelSource, Skip, Twin

_CA_PACKAGE = Axes(
    "sv",
    (("colcoord", "colpcoord"), ("rowcoord", "rowpcoord")),
    ("rowctr", "rowcor", "colctr", "colcor"),
    listed=("inertia.e",),
    scalings={("???coord", "???pcoord"): "singular values", ("???ctr", "???cor"): "hundreds"},
)
_FACTOMINER = Axes(
    "svd$vs",
    (),
    ("*$contrib", "*$cos2", "*$eta2"),
    listed=("eig",),
    argument="ncp",
    may_stop=True,  # from FactoMineR 2.15 on
    scalings={
        ("row$coord", "col$coord"): "singular values",
        ("*$contrib",): "hundreds",
        ("*$cos2",): "hundreds",
    },
)
_VECTORS = {"svd$U": "call$marge.row", "svd$V": "call$marge.col"}

TWINS: tuple[Twin, ...] = (
    Twin(
        "ca",
        "ca",
        "_ca",
        "Simple correspondence analysis",
        axes=replace(_CA_PACKAGE, argument="nd"),
        names=LabelSource(
            rows={"row[nmdic]*": "rownames", "col[nmdic]*": "colnames", "N": "rownames"},
            columns={"N": "colnames"},
            positions={"rowsup": "rownames", "colsup": "colnames"},
        ),
        marks=("sv", "rowcoord", "colcoord", "rowsup"),
        analysis="ca",
    ),
    Twin(
        "ca",
        "mjca",
        "_ca",
        "Multiple and joint correspondence analysis",
        axes=_CA_PACKAGE,
        names=LabelSource(
            rows={
                "row[nmdicp]*": "rownames",
                "colnames": "colnames",
                **dict.fromkeys(("col[mdicp]*", "levelnames", "Burt*"), "levelnames"),
            },
            columns={"Burt*": "levelnames", "indmat": "levelnames"},
            positions={"colsup": "levelnames", "subsetcol": "factors"},
        ),
        skipped=(
            Skip(
                ("rowdist", "rowinertia"),
                "This method analyses the Burt matrix, which gives individuals no inertia, and "
                "R's values are not their chi-square distances.",
                unless=("lambda", "indicator"),
            ),
        ),
        marks=("sv", "lambda", "levelnames", "colcoord"),
        analysis="mca",
    ),
    Twin(
        "ca",
        "cacoord",
        "_ca",
        "Coordinates in a map's scaling",
        axes=Axes("", (("columns", ""), ("rows",))),
    ),
    Twin("ca", "caconv", "_ca", "Between tables, answers, indicator and Burt matrices"),
    Twin(
        "FactoMineR",
        "CA",
        "_factominer",
        "Simple correspondence analysis",
        axes=replace(
            _FACTOMINER,
            sides=(
                ("col$coord", "svd$V", "col.sup$coord"),
                ("row$coord", "svd$U", "*$coord", "*$v.test", "coord"),
            ),
        ),
        names=LabelSource({**_VECTORS, "row$inertia": "row$coord", "col$inertia": "col$coord"}),
        marks=("eig", "row$coord", "col$coord", "svd$vs"),
        analysis="ca",
    ),
    Twin(
        "FactoMineR",
        "MCA",
        "_factominer",
        "Multiple correspondence analysis",
        axes=replace(
            _FACTOMINER,
            sides=(
                ("var$coord", "svd$V", "var$v.test"),
                ("ind$coord", "svd$U", "*$coord", "*$v.test", "coord"),
            ),
        ),
        names=LabelSource(_VECTORS),
        marks=("eig", "ind$coord", "var$coord", "svd$vs", "var$eta2"),
        analysis="mca",
    ),
    Twin(
        "FactoMineR",
        "dimdesc",
        "_factominer",
        "What each axis is tied to",
        skipped=(Skip(("*$quanti$n",), "FactoMineR has this column from 2.14 on."),),
    ),
    Twin(
        "FactoMineR",
        "HCPC",
        "_factominer",
        "Clusters on principal axes",
        skipped=(
            Skip(("call$t$res*",), "It is the analysis that was clustered."),
            Skip(
                ("call$t$tree$merge", "call$t$tree$order", "call$t$tree$labels", "call$X*"),
                "Rounding decides the order of equal points, and so the numbers of the leaves.",
            ),
        ),
        marks=("data.clust*", "call$t$within"),
    ),
    Twin("FactoMineR", "catdes", "_factominer", "What marks each level of a factor"),
    Twin("FactoMineR", "descfreq", "_factominer", "What marks each row of a table"),
)
