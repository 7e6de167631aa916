# The ca package on a made-up table and made-up answers.
library(ca)
set.seed(31)
counts <- matrix(rpois(42, rgamma(42, 2, 0.06)) + 1, 7, dimnames = list(
  c("North coast", "North court", "Highlands", "São João", "Valley", "Old town", "Islands"),
  c("coffee", "sugarcane", "soybeans", "maize", "cattle", "eucalyptus")
))
trait <- matrix(rnorm(166), 83)
answers <- as.data.frame(lapply(c(P = 1, Q = 2, R = 3, S = 4, U = 5), function(j) {
  cut(trait %*% c(2 * cos(j), 1.5 * sin(j)) + rnorm(83), c(-Inf, -1, 1, Inf), c("a", "b", "c"))
}))

record <- function(fit) list(
  fields = fit, print = capture.output(print(fit)), summary = capture.output(print(summary(fit)))
)
list(
  counts = counts, rownames = rownames(counts), colnames = colnames(counts), answers = answers,
  ca = list(
    plain = record(ca(counts)),
    supplementary = record(ca(counts, suprow = c(2, 7), supcol = 3)),
    subset = record(ca(counts, subsetrow = c(1, 3, 4, 6), subsetcol = 2:5))
  ),
  mjca = list(
    adjusted = record(mjca(answers, supcol = 5)),
    indicator = record(mjca(answers, lambda = "indicator")),
    Burt = record(mjca(answers, nd = 3, lambda = "Burt", subsetcat = setdiff(1:15, seq(2, 14, 3)))),
    JCA = record(mjca(answers, lambda = "JCA", maxit = 5000, epsilon = 1e-9))
  ),
  cacoord = cacoord(ca(counts), "rowgreen", dim = 1:2),
  caconv = caconv(counts, "freq", "Burt")
)
