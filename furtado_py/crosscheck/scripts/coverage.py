"""The calls of a script that were not replayed: those without a twin, and those R never made."""

from furtado_py.crosscheck.scripts.recording import UNTRACED, Recording
from furtado_py.crosscheck.scripts.result import NOT_COMPARED, R_STOPPED, Mention, Verdict
from furtado_py.crosscheck.table import BY_NAME, is_generic
from furtado_py.r.twins import TWINS

# The language itself, and packages for files, tidying, documents and drawing in general.
_GENERAL_PACKAGES = frozenset(
    """
    R_GlobalEnv R_EmptyEnv base methods utils tools graphics grDevices grid parallel dplyr tidyr
    tibble purrr stringr forcats magrittr lubridate tidyselect rlang glue plyr reshape2
    data.table janitor readr readxl writexl openxlsx xlsx haven foreign here fs knitr kableExtra
    rmarkdown xtable DT flextable gt pander htmltools ggplot2 ggrepel ggpubr gridExtra patchwork
    cowplot scales RColorBrewer viridis viridisLite plotly lattice pacman remotes devtools
    BiocManager rstudioapi Matrix
    """.split()  # noqa: SIM905
)
_GENERAL_FUNCTIONS = frozenset(
    """
    setNames na.omit na.exclude complete.cases formula as.formula reformulate reorder relevel
    reshape
    """.split()  # noqa: SIM905
)
_TWINS = BY_NAME | {("", twin.name): twin for twin in TWINS}


def without_twin(recording: Recording) -> list[Mention]:
    """The statistical calls that have no twin. Where the package is unknown, the name decides."""
    generics = tuple(f"{t.name}." for t in TWINS if is_generic(t))
    packages = {twin.package for twin in TWINS}
    skipped = {event.details[0] for event in recording.events("skipped")}
    mentions = []
    for event in recording.events("named"):
        package, name = event.details
        is_method = package in packages and name.startswith((*generics, "print."))
        is_general = package in _GENERAL_PACKAGES or name in _GENERAL_FUNCTIONS
        if not ((package, name) in _TWINS or is_method or is_general or name in skipped):
            mentions.append(Mention(name, event.line, package))
    return mentions


def never_made(recording: Recording, verdicts: list[Verdict]) -> list[Verdict]:
    """The calls to twins that got no verdict, because their statement stopped."""
    judged = {(row.line, row.name) for row in verdicts}
    lost, has_stopped = [], False
    for kind, line, details in recording.log:
        if kind in ("at", "failed"):
            has_stopped = kind == "failed"
        elif kind == "named" and has_stopped and (twin := _TWINS.get((details[0], details[1]))):
            computes = twin.kind != "figure" and twin.name not in UNTRACED
            if computes and (line, twin.name) not in judged:
                lost.append(Verdict(twin.name, line, NOT_COMPARED, R_STOPPED))
    return lost
