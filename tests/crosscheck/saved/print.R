# Writes R's printouts of the inputs of this folder, as a console shows them. Usage: Rscript print.R
sets <- read.csv("sets.csv")
x <- sets[c("u", "v")]
y <- sets[c("a", "b", "c")]
counts <- as.matrix(read.csv("counts.csv", row.names = 1))
answers <- read.csv("answers.csv", stringsAsFactors = TRUE)
session <- function(file, ...) {
  lines <- substitute(expression(...))
  run <- function() source(exprs = eval(lines), echo = TRUE, spaced = FALSE, max.deparse.length = 200)
  writeLines(trimws(capture.output(invisible(run())), "right"), file)
}
session(
  "cca.txt", fit <- cancor(x, y), fit, round(fit$cor, 5), cor(x, y), colMeans(y),
  w <- CCP::p.asym(fit$cor, 30, 2, 3), w <- CCP::p.asym(fit$cor, 30, 2, 3, "Pillai"),
  w <- CCP::p.asym(fit$cor, 30, 2, 3, "Roy"), share <- fit$cor[1]^2, share
)
session(
  "ca.txt", counts, chisq.test(counts), fit <- ca::ca(counts), fit, summary(fit),
  res <- FactoMineR::CA(counts, graph = FALSE), summary(res), res$eig, res$row$coord
)
session(
  "mca.txt", fit <- ca::mjca(answers), fit, summary(fit),
  res <- FactoMineR::MCA(answers, graph = FALSE), summary(res), FactoMineR::dimdesc(res, 1)
)
