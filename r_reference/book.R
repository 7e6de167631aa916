# The book's eigen route, in base R, on the soils and on sets of other shapes and units.
root <- function(s, power) {
  e <- eigen(s, symmetric = TRUE)
  e$vectors %*% (e$values^power * t(e$vectors))
}

analyse <- function(data, p) {
  n <- nrow(data)
  s <- cov(data)
  one <- seq_len(p)
  q <- ncol(data) - p
  pairs <- seq_len(min(p, q))
  s11 <- s[one, one, drop = FALSE]
  s12 <- s[one, -one, drop = FALSE]
  s22 <- s[-one, -one, drop = FALSE]
  whitener <- root(s11, -1 / 2)
  regression <- solve(s22, t(s12))
  product <- whitener %*% s12 %*% regression %*% whitener
  spectrum <- eigen(product, symmetric = TRUE)
  rho <- sqrt(spectrum$values[pairs])
  a <- whitener %*% spectrum$vectors[, pairs, drop = FALSE]
  b <- sweep(regression %*% a, 2, rho, "/")
  u <- data[, one, drop = FALSE] %*% a
  v <- data[, -one, drop = FALSE] %*% b
  fitted <- cov(data[, one, drop = FALSE], u[, 1]) %*% (rho[1] * cov(v[, 1], data[, -one, drop = FALSE]))
  chi2 <- -(n - 1 - (p + q + 1) / 2) * rev(cumsum(rev(log1p(-rho^2))))
  list(
    data = data, p = p, inv_sqrt_s11 = whitener, matriz = product, rho = rho,
    A_hat_t = a, B_hat_t = b, res = cor(data, cbind(u, v)), E12 = s12 - fitted, chi2 = chi2,
    pvalue = pchisq(chi2, (p - pairs + 1) * (q - pairs + 1), lower.tail = FALSE)
  )
}

soils <- as.matrix(read.csv("../furtado_py/datasets/soils.csv")[c("Ca", "Mg", "SB", "t")])
set.seed(12)
draw <- function(n, m) round(matrix(rnorm(n * m), n) + rnorm(n), 2)
list(
  soils = analyse(soils, 2),
  swapped = analyse(soils[, c(2, 1, 3, 4)], 2),
  one_against_three = analyse(soils, 1),
  two_against_four = analyse(draw(20, 6), 2),
  four_against_two = analyse(draw(20, 6), 4)
)
