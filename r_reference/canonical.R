# cancor, p.asym and p.perm on inputs of our own.
set.seed(7)
draw <- function(n, m, shared) round(matrix(rnorm(n * m, 3), n) + shared, 2)
quietly <- function(call) {
  capture.output(value <- call)
  value
}
statistics <- c(Wilks = "Wilks", Hotelling = "Hotelling", Pillai = "Pillai", Roy = "Roy")

case <- function(n, p, q) {
  shared <- 0.4 * rnorm(n)
  x <- draw(n, p, shared)
  y <- draw(n, q, shared)
  list(x = x, y = y, centred = cancor(x, y), uncentred = cancor(x, y, FALSE, c(1, 2)))
}
cases <- list(tall = case(220, 4, 3), narrow = case(15, 2, 4), wide = case(15, 4, 2), single = case(9, 1, 1))

x <- cases$narrow$x
y <- cases$narrow$y
rho <- cases$narrow$centred$cor
seeded <- function(call) {
  set.seed(1)
  call
}
list(
  cancor = cases,
  collinear = cancor(cbind(x[, 1], 2 * x[, 1], 5, x[, 2]), y),
  asym = lapply(statistics, function(s) quietly(CCP::p.asym(rho, 15, 2, 4, s))),
  printed = lapply(statistics, function(s) capture.output(invisible(CCP::p.asym(rho, 15, 2, 4, s)))),
  permutations = seeded(t(replicate(12, sample(15)))),
  perm = lapply(statistics, function(s) seeded(quietly(CCP::p.perm(x, y, 12, type = s))))
)
