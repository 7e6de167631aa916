"""The examples on the help pages of the twins, read from the installed R as one script."""

import re

from furtado_py.r.twins import TWINS

PACKAGES = sorted({twin.package for twin in TWINS})
_NETWORK = re.compile(r"(?:https?|ftp)://|\burl\(|download|socket|shiny", re.IGNORECASE)
_SEED = 'RNGkind("default", "default", "default"); set.seed(1)'
_STATEMENTS = r"""
tagged <- function(tag) function(part) identical(attr(part, "Rd_tag"), tag)
text_of <- function(part) {
  if (!is.list(part)) return(if (tagged("COMMENT")(part)) "" else part)
  paste(vapply(part, text_of, ""), collapse = "")
}
pages <- unique(basename(unlist(lapply(topics, function(topic) help((topic), (package))))))
database <- tools::Rd_db(package)
names(database) <- tools::file_path_sans_ext(names(database))
stopifnot(pages %in% names(database))
sapply(pages, simplify = FALSE, function(page) {
  examples <- Filter(tagged("\\examples"), database[[page]])
  code <- parse(text = text_of(examples), keep.source = FALSE)
  vapply(code, deparse1, "", collapse = "\n", control = c("keepNA", "keepInteger", "digits17"))
})
"""


def script_of(package, R):
    """The lines of every example of a package's twins.

    Examples marked as not to be run are included, since most of FactoMineR's are. Statements that
    could reach the network are left out.
    """
    topics = [twin.name for twin in TWINS if twin.package == package]
    lines = []
    for statements in R(_STATEMENTS, package=package, topics=topics).values():
        start = f"rm(list = ls()); library({package}); {_SEED}"
        kept = [statement for statement in statements if not _NETWORK.search(statement)]
        lines += "\n".join([start, *kept]).split("\n")
    return lines
