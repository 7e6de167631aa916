"""R's ``readRDS`` and ``data``."""

import os
import shutil
import subprocess
import tempfile
from importlib import resources
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from furtado_py._inputs.kinds import FilePath
from furtado_py.errors import InputError, MissingDependency, quoted
from furtado_py.r._arrays import as_matrix, from_ways, ways_of
from furtado_py.r._clusters.distances import Dist, as_dist
from furtado_py.reading.r_files import classes_of, converted
from furtado_py.reading.r_serialized import WORKSPACE_SIGNATURES, unserialize
from furtado_py.reading.source import name_of, read_bytes

# The data sets in the folder tables, each with its package in R.
_SHIPPED = {
    **dict.fromkeys(["iris", "mtcars", "USArrests", "swiss", "LifeCycleSavings"], "datasets"),
    **dict.fromkeys(["eurodist", "HairEyeColor", "Titanic", "UCBAdmissions"], "datasets"),
    "smoke": "ca",
    "caith": "MASS",
}

_NO_PACKAGE, _NO_DATA = 3, 4
# The names come in environment variables, so R never parses them.
_FETCH = f"""
name <- Sys.getenv("FURTADO_DATA"); package <- Sys.getenv("FURTADO_PACKAGE")
if (!package %in% .packages(all.available = TRUE)) quit(status = {_NO_PACKAGE})
items <- data(package = package)$results[, "Item"]
# An object that shares its file with others is listed as "object (file)".
objects <- sub(" .*", "", items); files <- sub(".*[(](.*)[)]$", "\\\\1", items)
file <- c(files[objects == name], files[files == name])
if (!length(file)) quit(status = {_NO_DATA})
found <- new.env(); data(list = file[1], package = package, envir = found)
value <- if (name %in% ls(found)) found[[name]] else mget(ls(found), found)
saveRDS(value, Sys.getenv("FURTADO_FILE"), compress = FALSE)
"""


def readRDS(file: FilePath) -> Any:
    """The object that R's ``saveRDS`` wrote. No R is needed, and no R code in the file is run.

    Returns
    -------
    object
        A data frame, matrix, table, factor or ``dist`` as the other functions of ``r`` take it. A
        vector is an array, or a Series if it has names. A list with names is a dict, in which
        whatever is not data, such as a function, is None.

    References
    ----------
    R Core Team, *R Internals*, section 1.8.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.readRDS("tea.rds")  # doctest: +SKIP
    """
    contents, name = read_bytes(file), name_of(file)
    if contents.startswith(WORKSPACE_SIGNATURES):
        raise InputError(f"{name} was written by save, not by saveRDS. fp.read_table opens it.")
    item = unserialize(contents, name)
    value = converted(item, name)
    if item and "dist" in classes_of(item):
        size, labels = (converted(item.attributes.get(slot), name) for slot in ("Size", "Labels"))
        return Dist(value.astype(float), int(size[0]), None if labels is None else pd.Index(labels))
    return _with_subscripts(value)


def _with_subscripts(value: object) -> object:
    if isinstance(value, dict):
        return {name: _with_subscripts(member) for name, member in value.items()}
    if isinstance(value, pd.DataFrame) and "matrix" in value.attrs:
        return as_matrix(value)
    return value


def data(name: str, package: str | None = None) -> Any:
    """One of R's data sets. It is returned, where R would assign it: ``iris = r.data("iris")``.

    These small published tables come with this package:

    ``iris``
        Fisher (1936), *Annals of Eugenics* 7, from the measurements of Anderson (1935).
    ``mtcars``
        *Motor Trend* (1974), as in Henderson and Velleman (1981), *Biometrics* 37.
    ``USArrests``
        *World Almanac* and *Statistical Abstract of the United States* (1975), as in McNeil (1977),
        *Interactive Data Analysis*.
    ``swiss``
        Francine van de Walle's, in Mosteller and Tukey (1977), *Data Analysis and Regression*.
    ``LifeCycleSavings``
        Sterling's (1977), in Belsley, Kuh and Welsch (1980), *Regression Diagnostics*.
    ``eurodist``
        Crystal (1990), *The Cambridge Encyclopaedia*.
    ``HairEyeColor``
        Snee (1974), *The American Statistician* 28, split by sex by Friendly (1992, 2000).
    ``Titanic``
        The British Board of Trade's inquiry, as in Dawson (1995), *Journal of Statistics
        Education* 3.
    ``UCBAdmissions``
        Bickel, Hammel and O'Connell (1975), *Science* 187.
    ``smoke``
        Greenacre (1984), *Theory and Applications of Correspondence Analysis*.
    ``caith``
        Fisher (1940), *Annals of Eugenics* 10.

    Parameters
    ----------
    name : str
    package : str, optional
        Any other data set is fetched from this package of an installed R, through ``Rscript``.
        By default it is R's own ``datasets``.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.data("smoke").loc["SM"].tolist()
    [4, 2, 3, 2]
    """
    for argument, value in (("name", name), ("package", package or "datasets")):
        if not (isinstance(value, str) and value.isprintable() and value):
            raise InputError(f"{argument} must be a name, as text; got {value!r:.60}.")
    if name in _SHIPPED and package in (None, _SHIPPED[name]):
        return _shipped(name)
    return _fetched(name, package or "datasets")


def _shipped(name: str) -> pd.DataFrame | pd.Series | np.ndarray | Dist:
    with (resources.files(__package__) / "tables" / f"{name}.csv").open("rb") as stream:
        frame = pd.read_csv(stream)
    if "Freq" in frame:
        return from_ways(*ways_of(frame.set_index(list(frame.columns[:-1]))["Freq"], name))
    if frame.columns[0] == "row":
        frame = frame.set_index("row").rename_axis(None)
    if name == "eurodist":
        return as_dist(frame)
    return frame.astype(dict.fromkeys(frame.select_dtypes(exclude="number"), "category"))


def find_rscript(if_missing: str) -> str:
    """R's command, from the PATH or else from R_HOME."""
    in_home = Path(os.environ["R_HOME"], "bin") if os.environ.get("R_HOME") else None
    if found := shutil.which("Rscript") or (in_home and shutil.which("Rscript", path=in_home)):
        return found
    raise MissingDependency(if_missing)


def _fetched(name: str, package: str) -> Any:
    rscript = find_rscript(
        f"{name} does not come with this package, and Rscript is not on the PATH. In R, run: "
        f'data({name}, package = "{package}"); saveRDS({name}, "{name}.rds"). '
        f'Then r.readRDS("{name}.rds") opens it.'
    )
    with tempfile.TemporaryDirectory() as folder:
        script, file = Path(folder, "fetch.R"), Path(folder, "data.rds")
        script.write_text(_FETCH, encoding="ascii")
        names = {"FURTADO_DATA": name, "FURTADO_PACKAGE": package, "FURTADO_FILE": str(file)}
        run = subprocess.run(
            [rscript, "--default-packages=utils,stats", str(script)],
            env=os.environ | names,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
        )
        if run.returncode == 0:
            return readRDS(file)
    if run.returncode == _NO_PACKAGE:
        raise MissingDependency(
            f'R has no package {package!r}. Install it in R with: install.packages("{package}")'
        )
    if run.returncode == _NO_DATA:
        raise InputError(
            f"R's package {package} has no data set {name!r}. Name its package with package=, or "
            f"take one of {quoted(_SHIPPED, 20)}."
        )
    raise InputError(f"R could not load {name!r}: {run.stderr.decode(errors='replace')[-300:]}")
