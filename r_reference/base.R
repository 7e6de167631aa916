# Base R's algebra and tables, and expm's square root, on inputs of our own.
soils <- as.matrix(read.csv("../furtado_py/datasets/soils.csv"))
commutes <- as.matrix(read.csv("../furtado_py/datasets/commutes.csv", row.names = 1))
penguins <- read.csv("../furtado_py/datasets/penguins.csv")
s <- cov(soils)
holes <- soils
holes[cbind(c(2, 5, 9), c(1, 1, 4))] <- NA
general <- matrix(c(4, -2, 1, 3, 1, -5, 2, 7, 3), 3)
product <- solve(s[1:2, 1:2], s[1:2, 3:4]) %*% solve(s[3:4, 3:4], s[3:4, 1:2])
# Whole numbers, so that both sides start from the same bits.
whole <- function(n) crossprod(outer(1:(n + 3), 1:n, function(i, j) (i * i * j + 7 * j * j + i) %% 101))
parts <- function(z) list(re = Re(z), im = Im(z))
test <- function(result) c(unclass(result), list(printed = capture.output(result)))
x <- commutes
list(
  eigen = list(
    s = s, covariance = eigen(s), product = eigen(product),
    general = lapply(eigen(general), parts),
    first_rows = lapply(c(3, 8, 33, 70), function(n) eigen(whole(n))$vectors[1, ])
  ),
  printed = list(eigen = capture.output(eigen(s)), svd = capture.output(svd(commutes, 0, 2))),
  svd = svd(commutes),
  sqrtm = list(covariance = expm::sqrtm(s), general = expm::sqrtm(general)),
  solve = list(inverse = solve(s), vector = solve(general, 1:3)),
  cov2cor = cov2cor(s),
  scale = list(default = scale(holes), uncentred = scale(soils, FALSE)),
  cov = list(everything = cov(holes), complete = cov(holes, use = "complete")),
  cor = list(
    pairwise = cor(holes, use = "pairwise"), cross = cor(soils[, 1:2], soils[, 3:4]),
    spearman = cor(soils, method = "spearman"), kendall = cor(soils, method = "kendall")
  ),
  table = table(penguins$species, penguins$sex, useNA = "ifany"),
  prop_table = prop.table(commutes, 2),
  chisq = list(
    table = test(chisq.test(x)),
    yates = test({x <- commutes[1:2, 3:4]; chisq.test(x)}),
    fit = test({x <- commutes[, 3]; chisq.test(x, p = c(4, 3, 7, 3, 2, 4), rescale.p = TRUE)}),
    factors = test(with(penguins, chisq.test(species, sex)))
  )
)
