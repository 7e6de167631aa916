# What the script gets in place of R's functions: traced twins, and stand-ins that do nothing.
# Only the search path and `::` are changed, so packages go on calling the originals.

SKIPPED <- c(
  "install.packages", "update.packages", "remove.packages", "chooseCRANmirror", "install_github",
  "install_cran", "install_version", "pak", "pkg_install", "View", "view", "fix", "data.entry",
  "browseURL", "help", "?",
  "ggsave", "ggexport", "dev.copy", "dev.copy2pdf", "dev.copy2eps", "dev.print", "savePlot"
)
DEVICES <- c(
  "pdf", "png", "jpeg", "bmp", "tiff", "svg", "postscript", "cairo_pdf", "cairo_ps", "dev.new",
  "x11", "X11", "windows", "win.graph", "win.metafile", "quartz"
)
state$attached <- character()

skipping <- function(name) {
  force(name)
  function(...) invisible(log_event("skipped", line_of(sys.call(), name), name))
}

null_device <- function(...) {
  if (length(grDevices::dev.list()) > 50) grDevices::graphics.off() # R has room for 63.
  grDevices::pdf(NULL)
}

stand_ins <- c(
  sapply(SKIPPED, skipping),
  sapply(DEVICES, function(name) null_device),
  setwd = function(dir) tryCatch(setwd(dir), error = function(error) skipping("setwd")()),
  q = function(...) state$quit(NULL),
  quit = function(...) state$quit(NULL),
  # pacman's p_load would install what is missing.
  p_load = function(..., char = as.character(substitute(list(...)))[-1]) {
    invisible(vapply(char, require, NA, character.only = TRUE))
  }
)

package_of <- function(fun) {
  if (isS4(fun) && !is.null(attr(fun, "package"))) return(attr(fun, "package"))
  if (!is.null(attr(fun, "original"))) return(package_of(attr(fun, "original")))
  if (is.primitive(fun)) "base" else environmentName(topenv(environment(fun)))
}

# The row of a function that has a twin. A method called by its name, plot.CA, is its generic's.
twin_of <- function(name, fun) {
  if (!is.function(fun) || is.primitive(fun) || !is.null(attr(fun, "original"))) return(NULL)
  package <- package_of(fun)
  rows <- twins[twins$name == name & twins$package == package, ]
  if (!nrow(rows) && package %in% setdiff(twins$package, c("base", "stats", "graphics", "utils"))) {
    is_generic <- twins$kind == "generic" | twins$name == "plot"
    rows <- twins[is_generic & startsWith(name, paste0(twins$name, ".")), ]
  }
  if (nrow(rows)) c(as.list(rows[1, ]), called = name)
}

# What the script gets for a package's object of this name.
substitute_for <- function(name, object) {
  twin <- twin_of(name, object)
  if (!is.null(twin)) return(traced(object, twin))
  if (name %in% names(stand_ins) && is.function(object)) stand_ins[[name]] else object
}

candidates <- function(package) {
  names <- ls(package)
  names[sub("\\..*", "", names) %in% sub("\\..*", "", c(twins$name, names(stand_ins)))]
}

substitute_attached <- function(...) {
  attached <- setdiff(grep("^package:", search(), value = TRUE), "package:base")
  for (package in lapply(attached, as.environment)) {
    if (any(vapply(state$attached, identical, NA, package))) next
    state$attached <- c(as.list(state$attached), package)
    for (name in candidates(package)) {
      unlockBinding(name, package)
      package[[name]] <- substitute_for(name, package[[name]])
      lockBinding(name, package)
    }
  }
}

install_substitutes <- function() {
  options(device = null_device)
  # Base's attached functions are its namespace's own, so they are masked and not replaced.
  masks <- attach(stand_ins, length(search()), "furtado", warn.conflicts = FALSE)
  for (name in candidates(baseenv())) {
    mask <- substitute_for(name, baseenv()[[name]])
    if (!identical(mask, baseenv()[[name]])) masks[[name]] <- mask
  }
  exports <- new.env()
  masks$`::` <- function(pkg, name) {
    package <- as.character(substitute(pkg))
    name <- as.character(substitute(name))
    if (name %in% names(stand_ins)) return(stand_ins[[name]])
    if (name == "install" && package == "BiocManager") return(skipping(name))
    key <- paste0(package, "::", name)
    if (is.null(exports[[key]])) {
      exports[[key]] <- substitute_for(name, getExportedValue(package, name))
    }
    exports[[key]]
  }
  substitute_attached()
  for (package in unique(twins$package)) {
    setHook(packageEvent(package, "attach"), substitute_attached)
  }
}
