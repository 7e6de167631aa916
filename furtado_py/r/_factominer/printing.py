"""What print and summary show of CA and MCA, line for line as in R."""

from collections.abc import Iterator, Mapping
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
from furtado_py.r._results import Printout

_DEFAULTS: dict[str, Any] = {"ncp": 5, "graph": True, "method": "Indicator", "scale_unit": True}
_SIMPLE_CONTENTS = {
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
_MULTIPLE_CONTENTS = {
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
_COMPONENT_CONTENTS = {
    "$eig": "eigenvalues",
    "$var": "results for the variables",
    "$var$coord": "coord. for the variables",
    "$var$cor": "correlations variables - dimensions",
    "$var$cos2": "cos2 for the variables",
    "$var$contrib": "contributions of the variables",
    **{path: text for path, text in _MULTIPLE_CONTENTS.items() if path.startswith("$ind")},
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


def echoed_call(function: str, given: Mapping[str, Any]) -> str:
    """The call as the summaries show it, with positions written out and spaces around each line."""
    arguments = [
        f"{name} = {name if name.endswith('_w') else _r_source(value)}".replace("_", ".")
        for name, value in given.items()
        if value is not None and not np.array_equal(value, _DEFAULTS.get(name, ()))
    ]
    return call_text(function, "X = X", *arguments).replace("\n", " \n ") + " "


def simple_contents(result: Any) -> str:
    rows, columns = result.call.X.shape
    return _contents(
        result,
        "of the Correspondence Analysis (CA)",
        f"The row variable has  {rows}  categories; the column variable has {columns} categories\n"
        + _chi_square(result._test),
        _SIMPLE_CONTENTS,
    )


def multiple_contents(result: Any) -> str:
    title = "of the Multiple Correspondence Analysis (MCA)"
    return _contents(result, title, _size(result.call.X), _MULTIPLE_CONTENTS)


def component_contents(result: Any) -> str:
    title = "for the Principal Component Analysis (PCA)"
    return _contents(result, title, _size(result.call.X), _COMPONENT_CONTENTS)


def simple_summary(
    result: Any,
    nb_dec: int = 3,
    nbelements: float = 10,
    ncp: float = 3,
    align_names: bool = True,
    file: str = "",
) -> Printout:
    others = result.col, result.row_sup, result.col_sup, result.quanti_sup, result.quali_sup
    page = _page(result.row, others, nb_dec, nbelements, ncp, align_names, file)
    blocks = [
        f"\nCall:\n{result.call._text}",
        _chi_square(result._test),
        page.eigenvalues(result.eig),
        *page.points("Row{s}{first}", result.row),
        *page.points("Column{s}{first}", result.col),
        *page.points("Supplementary row{s}{first}", result.row_sup),
        *page.points("Supplementary column{s}{first}", result.col_sup),
        *page.points("Supplementary continuous variable{s}", result.quanti_sup),
        *page.points("Supplementary categorical variable{s}", result.quali_sup),
    ]
    return Printout("\n\n".join(blocks))


def individuals_summary(
    result: Any,
    nb_dec: int = 3,
    nbelements: float = 10,
    nbind: float | None = None,
    ncp: float = 3,
    align_names: bool = True,
    file: str = "",
) -> Printout:
    others = result.var, result.ind_sup, result.quanti_sup, result.quali_sup
    page = _page(result.ind, others, nb_dec, nbelements, ncp, align_names, file)
    individuals = page.most if nbind is None else count_or_all("nbind", nbind, least=0)
    blocks = [
        f"\nCall:\n{result.call._text}\n",
        page.eigenvalues(result.eig),
        *page.points("Individuals{first}", result.ind, individuals),
        *page.points("Supplementary individual{s}{first}", result.ind_sup, individuals),
    ]
    quantities = page.points("Supplementary continuous variable{s}{first}", result.quanti_sup)
    categories = page.points("Supplementary categories{first}", result.quali_sup)
    if "cor" in result.var:  # a PCA
        blocks += [*page.points("Variables{first}", result.var), *quantities, *categories]
    else:
        blocks += [
            *page.points("Categories{first}", result.var),
            *page.eta2("Categorical variables (eta2)", result.var),
            *categories,
            *page.eta2("Supplementary categorical variables (eta2)", result.quali_sup),
            *quantities,
        ]
    return Printout("\n\n".join(blocks))


@dataclass(frozen=True)
class _Page:
    """The settings of one summary. Each method gives a titled table, or none."""

    decimals: int
    most: int
    axes: int
    name_width: int

    def eigenvalues(self, eig: pd.DataFrame) -> str:
        table = pd.DataFrame(
            self._cells(eig.to_numpy()[:, :3].T),
            ["Variance", "% of var.", "Cumulative % of var."],
            numbered(len(eig), "Dim."),
        )
        return "Eigenvalues\n" + format_matrix(table, quote=False, right=True)

    def points(self, title: str, points: Any, most: int | None = None) -> Iterator[str]:
        most = self.most if most is None else most
        if points is None or not most:
            return
        count = len(points.coord)
        tables = {"ctr": points.contrib, "cos2": points.cos2, "v.test": points.v_test}
        groups = [
            {f"Dim.{axis + 1}": points.coord.iloc[:most, axis]}
            | {head: t.iloc[:most, axis] for head, t in tables.items() if t is not None}
            for axis in range(self.axes)
        ]
        if "dist" in points:
            groups.insert(0, {"Dist": points.dist.iloc[:most]})
        if "inertia" in points:
            groups.insert(0, {"Iner*1000": 1000 * points.inertia[:most]})
        title = title.format(s="s" * (count > 1), first=f" (the {most} first)" * (count > most))
        yield self._table(title, points.coord.index[:most], groups)

    def eta2(self, title: str, points: Any) -> Iterator[str]:
        if points is not None:
            shown = points.eta2.iloc[: self.most]
            group = {f"Dim.{axis + 1}": shown.iloc[:, axis] for axis in range(self.axes)}
            yield self._table(title, shown.index, [group], right=False)

    def _table(
        self, title: str, labels: pd.Index, groups: list[dict[str, Any]], right: bool = True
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


def _page(
    rows: Any, others: tuple[Any, ...], nb_dec: int, most: float, ncp: float, align: bool, file: str
) -> _Page:
    refuse_unless("file", file, "", "write str(summary) to the file")
    most = count_or_all("nbelements", most)
    names = [rows.coord.index, *(p.coord.index[:most] for p in others if p is not None)]
    width = max(len(str(name)) for labels in names for name in labels.tolist()) if align else 0
    axes = min(count_or_all("ncp", ncp), rows.coord.shape[1])
    return _Page(check_count("nb_dec", nb_dec, 0, 15), most, axes, width)


def _contents(result: Any, method: str, about: str, contents: Mapping[str, str]) -> str:
    present = [item for item in contents.items() if item[0].split("$")[1] in result]
    table = pd.DataFrame(present, np.arange(1, len(present) + 1), ["name", "description"])
    return (
        f"**Results {method}**\n{about}\n"
        f"*The results are available in the following objects:\n\n{format_matrix(table)}"
    )


def _size(table: pd.DataFrame) -> str:
    rows, columns = table.shape
    return f"The analysis was performed on {rows} individuals, described by {columns} variables"


def _chi_square(test: ChiSquareTest) -> str:
    return (
        "The chi square of independence between the two variables is equal to "
        f"{format_number(test.statistic)} (p-value =  {format_number(test.pvalue)} )."
    )


def _r_source(value: Any) -> str:
    if isinstance(value, str):
        return f'"{value}"'
    if np.size(value) == 1:
        return format_number(value)
    if np.ndim(value) == 1 and (np.diff(value) == 1).all():
        return f"{value[0]}:{value[-1]}"
    shown = [*map(str, value[:20]), *["..."] * (len(value) > 20)]
    return f"c({', '.join(shown)})"
