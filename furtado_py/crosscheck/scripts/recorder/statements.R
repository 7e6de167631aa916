# Parsing and running the script's statements, and finding the line of a call.

state$assigned <- list()

# Lines that do not parse are logged and left out, as R's console would leave them.
read_script <- function(path) {
  lines <- readLines(path, encoding = "UTF-8", warn = FALSE)
  if (inherits(try_parse(lines), "error")) lines <- without_bad_syntax(lines)
  state$source <- srcfilecopy("script", lines)
  script <- parse(text = lines, srcfile = state$source, keep.source = TRUE, encoding = "UTF-8")
  state$tokens <- utils::getParseData(script)
  state$sites <- state$tokens[state$tokens$token == "SYMBOL_FUNCTION_CALL", ]
  script
}

try_parse <- function(lines) {
  tryCatch(parse(text = lines, keep.source = FALSE, encoding = "UTF-8"), error = identity)
}

without_bad_syntax <- function(lines) {
  first <- last <- 1L
  while (first <= length(lines)) {
    parsed <- try_parse(lines[first:last])
    if (inherits(parsed, "error")) {
      message <- sub("\n.*", "", conditionMessage(parsed))
      # R puts the end of the input in column 0.
      unfinished <- grepl("^<text>:[0-9]+:0:|INCOMPLETE_STRING", message)
      if (unfinished && last < length(lines) && lines[last + 1L] != "#```") {
        last <- last + 1L
        next
      }
      if (unfinished) last <- first
      log_event("failed", first, sub("^<text>:[0-9:]+ ", "", message), "")
      lines[first:last] <- ""
    }
    first <- last <- last + 1L
  }
  lines
}

run_statement <- function(statement, where) {
  state$statement <- where
  state$line <- where[1]
  state$exhausted <- list()
  log_event("at", where[1])
  targets <- assigned_by(statement)
  # Values are not printed, so a ggplot is built but never drawn.
  error <- tryCatch({
    suppressWarnings(eval(statement, globalenv()))
    NULL
  }, error = identity)
  if (is.null(error)) {
    state$assigned[targets] <- where[1]
  } else {
    message <- paste(conditionMessage(error), collapse = " ")
    log_event("failed", where[1], message, paste(targets, collapse = " "))
  }
  substitute_attached()
  log_other_functions(where)
}

# The variables that a statement sets, outside any function that it defines.
assigned_by <- function(code) {
  if (!is.call(code) || identical(code[[1]], quote(`function`))) return(character())
  head <- deparse(code[[1]])[1]
  if (head == "for") state$counters <- c(state$counters, as.character(code[[2]]))
  target <- if (head %in% c("<-", "=", "<<-")) utils::head(all.vars(code[[2]]), 1)
  c(target, unlist(lapply(Filter(is.call, as.list(code)), assigned_by)))
}

sites_within <- function(where) {
  sites <- state$sites
  has_begun <- sites$line1 > where[1] | (sites$line1 == where[1] & sites$col1 >= where[5])
  has_ended <- sites$line1 > where[3] | (sites$line1 == where[3] & sites$col1 > where[6])
  sites[has_begun & !has_ended, ]
}

# Logs the functions that a statement names, and their packages. "" is a package not installed.
log_other_functions <- function(where) {
  tokens <- state$tokens
  sites <- sites_within(where)
  for (i in seq_len(nrow(sites))) {
    name <- gsub("`", "", sites$text[i])
    beside <- tokens[tokens$parent == sites$parent[i], ]
    package <- beside$text[beside$token == "SYMBOL_PACKAGE"]
    if (!length(package)) {
      found <- get0(name, globalenv(), mode = "function")
      is_local <- name %in% tokens$text[tokens$token %in% c("SYMBOL", "SYMBOL_FORMALS")]
      if (nrow(beside) > 1 || (is.null(found) && is_local)) next
      package <- if (is.null(found)) "" else package_of(found)
    }
    log_event("named", sites$line1[i], package, name)
  }
}

# The script's line that holds a call now running: in the innermost statement that names it.
line_of <- function(call, name) {
  statements <- lapply(rev(sys.calls()), attr, "srcref")
  statements <- Filter(function(where) identical(attr(where, "srcfile"), state$source), statements)
  statements <- c(statements, list(state$statement))
  attributes(call) <- NULL
  for (where in statements) {
    sites <- sites_within(where)
    sites <- sites[sites$text == name, ]
    if (length(unique(sites$line1)) > 1) {
      same <- vapply(sites$parent, function(id) identical(call_at(id), call), NA)
      if (any(same)) sites <- sites[same, ]
    }
    if (nrow(sites)) return(sites$line1[1])
  }
  statements[[1]][1]
}

call_at <- function(function_id) {
  call_id <- state$tokens$parent[state$tokens$id == function_id]
  tryCatch(str2lang(utils::getParseText(state$tokens, call_id)), error = function(error) NULL)
}
