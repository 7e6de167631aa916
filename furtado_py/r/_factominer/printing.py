"""What print and summary show of CA, MCA and PCA, line for line as in R."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from furtado_py._core.correspondence.contingency import ChiSquareTest
from furtado_py.errors import check_count
from furtado_py.r._arguments import count_or_all, refuse_unless
from furtado_py.r._names import numbered
from furtado_py.r._printing.calls import call_text
from furtado_py.r._printing.values import format_matrix, format_number, format_numbers
from furtado_py.r._results import Printout, RList

_DEFAULTS: dict[str, Any] = {"ncp": 5, "graph": True, "method": "Indicator", "scale_unit": True}
SIMPLE_CONTENTS = {
    "$eig": "eigenvalues",
    "$col": "results for the columns",
    "$col$coord": "coord. for the columns",
    "$col$cos2": "cos2 for the columns",
    "$col$contrib": "contributions of the columns",
    "$row": "results for the rows",
    "$row$coord": "coord. for the rows",
    "$row$cos2": "cos2 for the rows",
    "$row$contrib": "contributions of the rows",
    "$row.sup$coord": "coord. for supplementary rows",
    "$row.sup$cos2": "cos2 for supplementary rows",
    "$col.sup$coord": "coord. for supplementary columns",
    "$col.sup$cos2": "cos2 for supplementary columns",
    "$quanti.sup$coord": "coord. for supplementary continuous var.",
    "$quanti.sup$cos2": "cos2 for supplementary continuous var.",
    "$quali.sup$coord": "coord. for supplementary categorical var.",
    "$quali.sup$cos2": "cos2 for supplementary categorical var.",
    "$call": "summary called parameters",
    "$call$marge.col": "weights of the columns",
    "$call$marge.row": "weights of the rows",
}
MULTIPLE_CONTENTS = {
    "$eig": "eigenvalues",
    "$var": "results for the variables",
    "$var$coord": "coord. of the categories",
    "$var$cos2": "cos2 for the categories",
    "$var$contrib": "contributions of the categories",
    "$var$v.test": "v-test for the categories",
    "$var$eta2": "coord. of variables",
    "$ind": "results for the individuals",
    "$ind$coord": "coord. for the individuals",
    "$ind$cos2": "cos2 for the individuals",
    "$ind$contrib": "contributions of the individuals",
    "$ind.sup": "results for the supplementary individuals",
    "$ind.sup$coord": "coord. for the supplementary individuals",
    "$ind.sup$cos2": "cos2 for the supplementary individuals",
    "$quanti.sup": "results for the supplementary quantitative variables",
    "$quanti.sup$coord": "coord. of the supplementary quantitative variables",
    "$quali.sup": "results for the supplementary categorical variables",
    "$quali.sup$coord": "coord. for the supplementary categories",
    "$quali.sup$cos2": "cos2 for the supplementary categories",
    "$quali.sup$v.test": "v-test for the supplementary categories",
    "$call": "intermediate results",
    "$call$marge.col": "weights of columns",
    "$call$marge.li": "weights of rows",
}
COMPONENT_CONTENTS = {
    "$eig": "eigenvalues",
    "$var": "results for the variables",
    "$var$coord": "coord. for the variables",
    "$var$cor": "correlations variables - dimensions",
    "$var$cos2": "cos2 for the variables",
    "$var$contrib": "contributions of the variables",
    **{path: text for path, text in MULTIPLE_CONTENTS.items() if path.startswith("$ind")},
    "$quanti.sup": "results for the supplementary quantitative variables",
    "$quanti.sup$coord": "coord. for the supplementary quantitative variables",
    "$quanti.sup$cor": "correlations suppl. quantitative variables - dimensions",
    "$quali.sup": "results for the supplementary categorical variables",
    "$quali.sup$coord": "coord. for the supplementary categories",
    "$quali.sup$v.test": "v-test of the supplementary categories",
    "$call": "summary statistics",
    "$call$centre": "mean of the variables",
    "$call$ecart.type": "standard error of the variables",
    "$call$row.w": "weights for the individuals",
    "$call$col.w": "weights for the variables",
}

# The tables of a summary, in order. {s} marks a plural, and {first} a table that is cut short.
SIMPLE_TITLES = {
    "row": "Row{s}{first}",
    "col": "Column{s}{first}",
    "row.sup": "Supplementary row{s}{first}",
    "col.sup": "Supplementary column{s}{first}",
    "quanti.sup": "Supplementary continuous variable{s}",
    "quali.sup": "Supplementary categorical variable{s}",
}
MULTIPLE_TITLES = {
    "ind": "Individuals{first}",
    "ind.sup": "Supplementary individual{s}{first}",
    "var": "Categories{first}",
    "var$eta2": "Categorical variables (eta2)",
    "quali.sup": "Supplementary categories{first}",
    "quali.sup$eta2": "Supplementary categorical variables (eta2)",
    "quanti.sup": "Supplementary continuous variable{s}{first}",
}
COMPONENT_TITLES = {
    name: "Variables{first}" if name == "var" else MULTIPLE_TITLES[name]
    for name in ("ind", "ind.sup", "var", "quanti.sup", "quali.sup")
}


def echoed_call(function: str, **given: Any) -> str:
    """The call as the summaries show it, with positions written out and spaces around each line."""
    arguments = [
        f"{name} = {name if name.endswith('_w') else _r_source(value)}".replace("_", ".")
        for name, value in given.items()
        if value is not None and not np.array_equal(value, _DEFAULTS.get(name, ()))
    ]
    return call_text(function, "X = X", *arguments).replace("\n", " \n ") + " "


def format_listing(rows: Iterable[Sequence[object]], heads: list[str], quote: bool = True) -> str:
    """A matrix of text with numbered rows, in which R lists the fields of a result."""
    cells = [[str(cell) for cell in row] for row in rows]
    return format_matrix(pd.DataFrame(cells, np.arange(1, len(cells) + 1), heads), quote=quote)


def format_contents(result: RList, method: str, about: str, contents: Mapping[str, str]) -> str:
    present = [(path, text) for path, text in contents.items() if path.split("$")[1] in result]
    return (
        f"**Results {method}**\n{about}\n*The results are available in the following objects:\n\n"
        + format_listing(present, ["name", "description"])
    )


def format_chi_square(test: ChiSquareTest) -> str:
    return (
        "The chi square of independence between the two variables is equal to "
        f"{format_number(test.statistic)} (p-value =  {format_number(test.pvalue)} )."
    )


def summary_printout(
    result: RList,
    call: str,
    titles: Mapping[str, str],
    nb_dec: int,
    nbelements: float,
    nbind: float | None,
    ncp: float,
    align_names: bool,
    file: str,
) -> Printout:
    """The call, the eigenvalues, and those tables of ``titles`` that the result has."""
    refuse_unless("file", file, "", "write str(summary) to the file")
    most = count_or_all("nbelements", nbelements)
    rows, *others = (result[name].coord for name in titles if name in result)
    names = [rows.index, *(coord.index[:most] for coord in others)] if align_names else []
    width = max((len(str(name)) for labels in names for name in labels.tolist()), default=0)
    axes = min(count_or_all("ncp", ncp), rows.shape[1])
    page = _Page(check_count("nb_dec", nb_dec, 0, 15), axes, width)
    individuals = most if nbind is None else count_or_all("nbind", nbind, least=0)
    blocks = [f"\nCall:\n{call}", page.eigenvalues(result["eig"])]
    for path, title in titles.items():
        name = path.removesuffix("$eta2")
        shown = individuals if name.startswith("ind") else most
        if name not in result or not shown:
            continue
        if path.endswith("$eta2"):
            blocks.append(page.eta2(title, result[name].eta2.iloc[:shown]))
        else:
            blocks.append(page.points(title, result[name], shown))
    return Printout("\n\n".join(blocks))


@dataclass(frozen=True)
class _Page:
    """The settings of one summary. Each method gives a titled table."""

    decimals: int
    axes: int
    name_width: int

    def eigenvalues(self, eig: pd.DataFrame) -> str:
        table = pd.DataFrame(
            self._cells(eig.to_numpy()[:, :3].T),
            ["Variance", "% of var.", "Cumulative % of var."],
            numbered(len(eig), "Dim."),
        )
        return "Eigenvalues\n" + format_matrix(table, quote=False, right=True)

    def points(self, title: str, points: RList, most: int) -> str:
        coord, heads = points["coord"], {"contrib": "ctr", "cos2": "cos2", "v.test": "v.test"}
        tables = {head: points[name] for name, head in heads.items() if name in points}
        groups = [
            {f"Dim.{axis + 1}": coord.iloc[:most, axis]}
            | {head: table.iloc[:most, axis] for head, table in tables.items()}
            for axis in range(self.axes)
        ]
        if "dist" in points:
            groups.insert(0, {"Dist": points["dist"].iloc[:most]})
        if "inertia" in points:
            groups.insert(0, {"Iner*1000": 1000 * points["inertia"][:most]})
        first = f" (the {most} first)" if len(coord) > most else ""
        title = title.format(s="s" if len(coord) > 1 else "", first=first)
        return self._table(title, coord.index[:most], groups)

    def eta2(self, title: str, ratios: pd.DataFrame) -> str:
        group = {f"Dim.{axis + 1}": ratios.iloc[:, axis] for axis in range(self.axes)}
        return self._table(title, ratios.index, [group], right=False)

    def _table(
        self, title: str, labels: pd.Index, groups: list[dict[str, pd.Series]], right: bool = True
    ) -> str:
        """Groups of columns, between bars."""
        cells = iter(self._cells(np.array([v for group in groups for v in group.values()])))
        bar = ["|"] * len(labels)
        heads, columns = [""], [bar]
        for group in groups:
            heads += [*group, ""]
            columns += [*([cell.rjust(len(head)) for cell in next(cells)] for head in group), bar]
        names = [str(label).ljust(self.name_width) for label in labels]
        table = pd.DataFrame(np.array(columns, dtype=object).T, names, heads, dtype=object)
        return f"{title}\n{format_matrix(table, quote=False, right=right)}"

    def _cells(self, values: np.ndarray) -> list[list[str]]:
        """All numbers of a table at one width."""
        texts = format_numbers([round(value, self.decimals) for value in values.ravel().tolist()])
        return np.reshape(np.array(texts, dtype=object), values.shape).tolist()


def _r_source(value: Any) -> str:
    if isinstance(value, str):
        return f'"{value}"'
    if np.size(value) == 1:
        return format_number(value)
    if np.ndim(value) == 1 and (np.diff(value) == 1).all():
        return f"{value[0]}:{value[-1]}"
    shown = [*map(str, value[:20]), *["..."] * (len(value) > 20)]
    return f"c({', '.join(shown)})"
