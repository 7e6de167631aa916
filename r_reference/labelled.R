# ca and FactoMineR on made-up data, for the labelled correspondence analyses.
set.seed(7)
counts <- matrix(rpois(48, outer(1:8, 6:1, function(i, j) 4 + (i * j) %% 11 * 3)), 8)
dimnames(counts) <- list(letters[1:8], LETTERS[1:6])
trait <- rnorm(120)
other <- rnorm(120)
answer <- function(x, size) factor(letters[cut(rank(x + rnorm(120, sd = 0.7)), size, labels = FALSE)^2 %/% 2 + 1])
answers <- data.frame(
  q1 = answer(trait, 3), q2 = answer(trait + other, 4), q3 = answer(other, 3),
  q4 = answer(trait - other, 4), q5 = answer(trait, 2)
)
answers$q1[1:15] <- "a"
weights <- sample(4, 120, replace = TRUE)
kept <- c("eig", "row", "col", "row.sup", "col.sup", "var", "ind", "quali.sup")
only <- function(fit, names) fit[intersect(names, names(fit))]
mjca <- function(lambda) {
  fit <- ca::mjca(answers, lambda = lambda, supcol = 5, epsilon = 1e-11, maxit = 10000)
  only(fit, c("sv", "inertia.t", "inertia.e", "colpcoord"))
}
list(
  counts = counts, answers = answers, weights = weights,
  CA = only(FactoMineR::CA(counts, row.sup = 8, col.sup = 6, graph = FALSE), kept),
  MCA = only(FactoMineR::MCA(answers, ncp = 2, row.w = weights, quali.sup = 5, graph = FALSE), kept),
  burt = mjca("Burt"), greenacre = mjca("adjusted"), joint = mjca("JCA")
)
