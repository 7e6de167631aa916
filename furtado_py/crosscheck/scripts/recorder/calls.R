# Recording a call to a twin: its arguments as R saw them, its random seed and its value.

MOST_CALLS <- 50L # of one function on one line
FUNCTIONS <- list(
  sum = sum, mean = mean, min = min, max = max, length = length, prod = prod,
  median = stats::median, sd = stats::sd, var = stats::var,
  na.omit = stats::na.omit, na.exclude = stats::na.exclude, na.fail = stats::na.fail,
  na.pass = stats::na.pass
)
state$counts <- list()
state$muted <- FALSE

# A copy of a function that records its calls. The copy runs in the original's place, and not
# behind a wrapper, so that substitute(), match.call() and parent.frame() give what they did.
traced <- function(original, twin) {
  copy <- if (isS4(original)) eval(bquote(function(...) .(original)(...)), baseenv()) else original
  body(copy) <- call("{", as.call(list(enter, twin)), keeping_exits(body(copy)))
  structure(copy, original = original)
}

# Makes on.exit() add to our own exit code, which it would replace.
keeping_exits <- function(code) {
  if (!is.call(code) || !"on.exit" %in% all.names(code)) return(code)
  if (identical(code[[1]], quote(on.exit)) && length(code) == 2) code$add <- TRUE
  for (i in seq_along(code)) {
    if (is.call(code[[i]])) code[[i]] <- keeping_exits(code[[i]])
  }
  code
}

enter <- function(twin) {
  call <- sys.call(-1)
  # Finding the line is slow, so a loop's later calls are turned away before that.
  for (done in state$exhausted[[twin$name]]) if (identical(done, call)) return()
  frame <- parent.frame()
  formal_names <- names(formals(sys.function(-1)))
  is_dispatched <- exists(".Generic", frame, inherits = FALSE)
  # A package that does not import a function finds ours. lapply(x, cor) calls it by another name.
  is_internal <- identical(call[[1]], as.name(twin$called)) && isNamespace(topenv(parent.frame(2)))
  if (state$muted || is_dispatched || is_internal || Sys.getpid() != state$process) return()

  line <- line_of(call, twin$called)
  key <- paste(line, twin$name)
  state$counts[[key]] <- sum(state$counts[[key]], 1L)
  if (state$counts[[key]] > MOST_CALLS) {
    if (state$counts[[key]] == MOST_CALLS + 1L) log_event("more", line, twin$name, MOST_CALLS)
    state$exhausted[[twin$name]] <- c(utils::tail(state$exhausted[[twin$name]], 9), call)
    return()
  }
  on_exit <- function(...) do.call(on.exit, list(as.call(list(...)), add = TRUE), envir = frame)
  if (twin$name == "data") return(on_exit(leave_data, twin, line, frame))

  seed_before <- current_seed()
  arguments <- arguments_of(frame, formal_names, twin)
  # A function that takes a formula evaluates its arguments again, and must draw the same numbers.
  if ("formula" %in% vapply(arguments, `[[`, "", "kind")) {
    assign(".Random.seed", seed_before, globalenv())
  }
  on_exit(leave, twin, line, arguments, current_seed())
}

leave <- function(twin, line, arguments, seed) {
  value <- returnValue(default = state)
  stopped <- identical(value, state)
  if (stopped || twin$kind == "figure") value <- NULL
  if (twin$name == "set.seed") value <- current_seed()
  draws <- twin$kind == "random" || !identical(seed, current_seed())
  log_call(twin, line, arguments, value, if (draws) seed, stopped)
}

# data() assigns its tables and returns their names. Ours takes one name and returns its table.
leave_data <- function(twin, line, frame) {
  loaded <- returnValue()
  if (!is.character(loaded)) return()
  for (name in loaded) {
    value <- get0(name, frame$envir, inherits = FALSE)
    holds <- function(package) name %in% utils::data(package = package)$results[, "Item"]
    package <- Find(holds, c(frame$package, .packages()))
    if (is.null(package) || (is.null(dim(value)) && !inherits(value, "dist"))) next
    given <- list(name = name, package = package)
    arguments <- Map(function(name, value) {
      c(list(name = name, dot = FALSE, symbol = ""), crossing(value, given, twin))
    }, names(given), given)
    log_call(twin, line, unname(arguments), value)
  }
}

log_call <- function(twin, line, arguments, value, seed = NULL, stopped = FALSE) {
  options <- list(na_action = getOption("na.action"), contrasts = getOption("contrasts")[[1]])
  saved <- list(arguments = arguments, value = plain(value), seed = seed, options = options)
  if (isS4(value)) saved$s4_class <- class(value)[1]
  number <- save_value(saved)
  if (is.object(value) && !is.data.frame(value) || identical(class(value), "list")) {
    state$results <- c(list(list(value = value, number = number)), state$results)
  }
  log_event("call", line, twin$package, twin$name, number, stopped)
}

current_seed <- function() {
  if (!exists(".Random.seed", globalenv(), inherits = FALSE)) set.seed(NULL)
  get(".Random.seed", globalenv())
}

# The arguments that were given, in the order of the function's own. Each is evaluated once.
arguments_of <- function(frame, formal_names, twin) {
  given <- list()
  for (name in formal_names) {
    if (name == "...") {
      codes <- as.list(eval(quote(substitute(list(...))), frame))[-1]
      for (i in seq_along(codes)) {
        if (identical(codes[[i]], quote(expr = ))) next
        dot <- list(name = c(names(codes)[i], "")[1], dot = TRUE, code = codes[[i]])
        given <- c(given, list(c(dot, access = as.name(paste0("..", i)))))
      }
    } else if (!eval(call("missing", as.name(name)), frame)) {
      code <- eval(call("substitute", as.name(name)), frame)
      given <- c(given, list(list(name = name, dot = FALSE, code = code, access = as.name(name))))
    }
  }
  values <- list()
  for (argument in given) values <- c(values, list(value_of(argument, frame, values)))
  Map(function(argument, value) {
    is_named <- is.name(argument$code) && !isTRUE(frame$deparse.level == 0)
    symbol <- if (is_named) as.character(argument$code) else ""
    c(argument[c("name", "dot")], symbol = symbol, crossing(value, values, twin))
  }, given, values)
}

value_of <- function(argument, frame, earlier) {
  formula <- Find(function(value) inherits(value, "formula"), earlier)
  tryCatch(error = identity, {
    if (argument$name == "subset" && !is.null(formula)) {
      eval(argument$code, Find(is.data.frame, earlier), environment(formula))
    } else if (argument$name %in% c("panel.first", "panel.last")) {
      NULL # They draw, and cannot before the plot has begun.
    } else {
      eval(argument$access, frame)
    }
  })
}

# An argument as data, and its kind, which says what Python is to make of it.
crossing <- function(value, all_values, twin) {
  about <- list(class = if (is.complex(value)) "complex" else class(value)[1], origin = origin_of(value))
  functions <- functions_in(value)
  c(about, if (inherits(value, "error")) {
    list(kind = "error", value = conditionMessage(value))
  } else if (inherits(value, "formula")) {
    data <- Find(function(other) is.list(other) || is.array(other), all_values)
    list(kind = "formula", value = deparse1(value), variables = variables_of(value, data))
  } else if (inherits(value, "dist")) {
    held <- intersect(c("method", "Diag", "Upper"), names(attributes(value)))
    square <- if (!about$origin) plain(labelled_square(value))
    list(kind = "dist", value = square, variables = attributes(value)[held])
  } else if (!is.null(functions)) {
    list(kind = "function", value = functions)
  } else if (twin$kind == "input" && twin$name != "data" && is_file(value)) {
    list(kind = "file", value = copy_of(value))
  } else if (twin$name == "summary" && is.data.frame(value) && any(vapply(value, is.matrix, NA))) {
    list(kind = "object") # pandas has no column that is a matrix, and R's summary shows which is.
  } else if (is_data(value)) {
    list(kind = "data", value = plain(value))
  } else {
    list(kind = "object")
  })
}

# The variables of a formula that its data alone do not give, by their text in the formula.
variables_of <- function(formula, data) {
  held <- c(".", names(data), colnames(data), names(dimnames(data)))
  codes <- as.list(attr(stats::terms(formula, allowDotAsName = TRUE), "variables"))[-1]
  is_bound <- vapply(codes, function(code) is.call(code) && identical(code[[1]], quote(cbind)), NA)
  codes <- c(codes[!is_bound], unlist(lapply(codes[is_bound], function(code) as.list(code)[-1])))
  codes <- Filter(function(code) !all(all.vars(code) %in% held), codes)
  state$muted <- TRUE
  on.exit(state$muted <- FALSE)
  values <- lapply(codes, function(code) {
    tryCatch(plain(eval(code, if (is.list(data)) data, environment(formula))), error = toString)
  })
  stats::setNames(values, vapply(codes, deparse1, ""))
}

labelled_square <- function(distances) {
  square <- as.matrix(distances)
  if (is.null(attr(distances, "Labels"))) unname(square) else square
}

# The name of a function that Python has too, or a list of such names. Otherwise NULL.
functions_in <- function(value) {
  if (is.function(value)) {
    original <- c(attr(value, "original"), value)[[1]]
    return(Find(function(name) identical(FUNCTIONS[[name]], original), names(FUNCTIONS)))
  }
  if (!identical(class(value), "list") || !length(value)) return(NULL)
  found <- lapply(value, functions_in)
  if (!any(vapply(found, is.null, NA))) found
}

is_file <- function(value) is.character(value) && length(value) == 1 && utils::file_test("-f", value)

# The script may change or remove a file after it has read it.
copy_of <- function(path) {
  folder <- tempfile("file", record_folder)
  dir.create(folder)
  file.copy(path, folder, copy.mode = FALSE)
  file.path(folder, basename(path))
}
