"""The faults of FactoMineR's HCPC and catdes."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.special import ndtr

from furtado_py import r
from furtado_py._display.language import translator
from furtado_py._inputs.frames import as_frame
from furtado_py.crosscheck.faults.proof import Scene, fault
from furtado_py.r._factominer.component_results import PCAResult
from furtado_py.r._factominer.groups import GroupTables
from furtado_py.r._factominer.results import CAResult
from furtado_py.r._positions import positions

_ = translator("en")


@fault(
    "HCPC-axes-weights",
    _("HCPC describes the clusters by the axes with the weights of other points."),
    "HCPC",
)
def misplaced_weights(scene: Scene) -> None:
    """R sorts the points along the first axis, and leaves their weights in the old order."""
    fit, points = scene.arguments["res"], scene.value.call.X
    if isinstance(fit, CAResult):
        by_rows = "rows".startswith(scene.arguments["cluster_CA"])
        weights = fit.call.N * (fit.call.marge_row if by_rows else fit.call.marge_col).to_numpy()
    else:
        weights = fit.call.row_w_init if isinstance(fit, PCAResult) else fit.call.row_w
    points = points.rename(columns=lambda name: name.replace(" ", "."))
    described = r.catdes(points, "clust", scene.arguments["proba"], weights)
    scene.expect_result(replace(scene.value, desc_axes=described), ("desc.axes*",))


@fault(
    "catdes-missing-numbers",
    _("catdes counts rows without a value in the sizes behind its v-tests."),
    "catdes",
)
def counted_missing(scene: Scene) -> None:
    frame = as_frame(scene.arguments["donnee"], "donnee")
    groups = frame.iloc[:, positions(scene.arguments["num_var"], frame.columns, "num_var")[0]]
    weights = scene.arguments["row_w"]
    weights = pd.Series(1.0 if weights is None else np.ravel(weights), frame.index)
    sizes, n = weights.groupby(groups.astype(str).fillna("NA")).sum(), weights.sum()
    every = scene.rerun(proba=1).quanti
    tables: dict[str, pd.DataFrame | None] = {}
    for name, given in dict(every).items():
        table, size = given.copy(), sizes[name]
        errors = table["Overall sd"] * np.sqrt((n - size) / (n - 1) / size)
        table["v.test"] = (table["Mean in category"] - table["Overall mean"]) / errors
        table["p.value"] = 2 * ndtr(-table["v.test"].abs())
        table = table[table["p.value"] <= scene.arguments["proba"]]
        tables[name] = table.sort_values("v.test", ascending=False) if len(table) else None
    scene.expect_result(replace(scene.value, quanti=GroupTables(tables)), ("quanti$*",))
