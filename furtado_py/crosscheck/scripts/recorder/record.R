# The record: a log of events, and values saved as plain data.

state <- new.env()
state$line <- 0L
state$saved <- 0L
state$process <- Sys.getpid()

in_record <- function(name) file.path(record_folder, name)

log_event <- function(kind, line, ...) {
  texts <- gsub("[[:space:]]+", " ", enc2utf8(as.character(c(...))), useBytes = TRUE)
  log <- file(in_record("log.tsv"), "ab")
  on.exit(close(log))
  writeLines(paste(c(kind, line, texts), collapse = "\t"), log, useBytes = TRUE)
}

# Saves a value, and returns the number by which the log refers to it.
save_value <- function(value) {
  state$saved <- state$saved + 1L
  saveRDS(value, in_record(paste0(state$saved, ".rds")), compress = FALSE, version = 3)
  state$saved
}

# The vectors and lists of a value. Code, environments and S4 objects become NULL.
plain <- function(value) {
  if (is.null(value) || isS4(value) || !(is.atomic(value) || typeof(value) == "list")) return(NULL)
  if (inherits(value, c("gg", "trellis", "grob"))) return(NULL)
  kept <- Filter(is.atomic, attributes(value))
  kept$dimnames <- attr(value, "dimnames")
  if (inherits(value, "ftable")) kept <- attributes(value)
  attributes(value) <- NULL
  # c() expands a compact sequence, such as 1:n.
  value <- if (is.list(value)) lapply(value, plain) else c(value)
  if (is.character(value)) value <- enc2utf8(value)
  attributes(value) <- kept
  value
}

is_data <- function(value) {
  if (isS4(value) || inherits(value, "connection")) return(FALSE)
  if (is.complex(value) || is.raw(value) || anyNA(attr(value, "levels"))) return(FALSE)
  if (is.null(value) || is.atomic(value) || is.data.frame(value)) return(TRUE)
  typeof(value) == "list" && !is.object(value) && all(vapply(value, is_data, NA))
}

# The number of the last recorded call that returned this very value, or 0.
origin_of <- function(value) {
  for (result in state$results) {
    if (identical(result$value, value)) return(result$number)
  }
  0L
}

record_variables <- function() {
  for (name in ls(globalenv())) {
    value <- tryCatch(get(name, globalenv()), error = function(error) identity)
    if (is.function(value)) next
    origin <- origin_of(value)
    number <- if (origin || is_data(value)) save_value(plain(value)) else 0L
    line <- c(state$assigned[[name]], 0L)[1]
    log_event("variable", line, name, number, origin, class(value)[1], name %in% state$counters)
  }
}
