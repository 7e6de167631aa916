"""Which of a script's functions are statistical, and have no twin."""

from furtado_py.crosscheck.scripts.recording import Recording
from furtado_py.crosscheck.scripts.result import Mention
from furtado_py.r.twins import TWINS

# The language itself, and packages for files, tidying, documents and drawing in general.
_GENERAL_PACKAGES = frozenset(
    """
    R_GlobalEnv R_EmptyEnv base methods utils tools graphics grDevices grid parallel dplyr tidyr
    tibble purrr stringr forcats magrittr lubridate tidyselect rlang glue plyr reshape2
    data.table janitor readr readxl writexl openxlsx xlsx haven foreign here fs knitr kableExtra
    rmarkdown xtable DT flextable gt pander htmltools ggplot2 ggrepel ggpubr gridExtra patchwork
    cowplot scales RColorBrewer viridis viridisLite plotly lattice pacman remotes devtools
    BiocManager rstudioapi
    """.split()  # noqa: SIM905
)
_GENERAL_FUNCTIONS = frozenset(
    """
    setNames na.omit na.exclude complete.cases formula as.formula reformulate reorder relevel
    reshape
    """.split()  # noqa: SIM905
)


def without_twin(recording: Recording) -> list[Mention]:
    """A function of no known package is listed unless a twin has its name."""
    twins = {(package, twin.name) for twin in TWINS for package in (twin.package, "")}
    generics = tuple(f"{t.name}." for t in TWINS if t.kind == "generic" or t.name == "plot")
    packages = {twin.package for twin in TWINS}
    skipped = {event.details[0] for event in recording.events("skipped")}
    mentions = []
    for event in recording.events("named"):
        package, name = event.details
        is_method = package in packages and name.startswith((*generics, "print."))
        is_general = package in _GENERAL_PACKAGES or name in _GENERAL_FUNCTIONS
        if not ((package, name) in twins or is_method or is_general or name in skipped):
            mentions.append(Mention(name, event.line, package))
    return mentions
