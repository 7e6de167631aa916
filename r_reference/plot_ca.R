# The coordinates that plot.ca and plot.mjca draw, in each type of map.
library(ca)
counts <- matrix(
  c(31, 4, 12, 9, 20, 7, 25, 14, 3, 11, 16, 8, 29, 13, 2, 5, 19, 6, 27, 10, 22, 9, 4, 17, 15), 5
)
answers <- data.frame(
  a = factor(c(1, 1, 1, 2, 2, 2, 3, 3, 3, 1, 2, 3, 1, 3)),
  b = factor(c(1, 1, 2, 2, 2, 3, 3, 3, 1, 1, 2, 3, 1, 2)),
  c = factor(c(1, 1, 1, 2, 2, 2, 3, 3, 3, 2, 3, 3, 1, 3))
)
types <- c(
  "symmetric", "rowprincipal", "colprincipal", "symbiplot", "rowgab", "colgab", "rowgreen", "colgreen"
)
pdf(NULL)
drawn <- function(fit) sapply(types, function(map) plot(fit, map = map, what = "all"), simplify = FALSE)
maps <- list(ca = drawn(ca(counts, suprow = 5, supcol = 5)), mjca = drawn(mjca(answers)))
invisible(dev.off())
list(counts = counts, answers = answers, maps = maps)
