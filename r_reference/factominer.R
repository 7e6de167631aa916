# FactoMineR's CA, MCA and dimdesc on made-up inputs.
library(FactoMineR)
set.seed(3)

counts <- matrix(rpois(54, rgamma(54, 2, 0.1)) + 1, 9, 6)
dimnames(counts) <- list(paste0("site", 1:9), paste0("kind", 1:6))
sites <- data.frame(counts, height = round(rnorm(9), 2), soil = rep(c("clay", "sand", "loam"), 3))

n <- 24
answers <- data.frame(
  pet = sample(c("cat", "dog", "fish"), n, TRUE),
  cooks = sample(c("no", "yes"), n, TRUE),
  runs = sample(c("no", "yes", NA), n, TRUE),
  drives = sample(c("n", "y"), n, TRUE),
  town = sample(c("north", "south", "west"), n, TRUE),
  age = sample(18:70, n)
)
weights <- sample(1:4, n, TRUE)

fields <- function(result) result[names(result) != "call"]
record <- function(result, described = FALSE) {
  list(
    fields = fields(result),
    categories = rownames(result$var$coord),
    print = capture.output(print(result)),
    summary = capture.output(summary(result, nbelements = 4)),
    dimdesc = if (described) fields(dimdesc(result, 1:2, proba = 0.3))
  )
}

X <- sites
simple <- CA(X, row.sup = 9, col.sup = 5:6, quanti.sup = 7, quali.sup = 8, graph = FALSE)
described <- CA(X, ncp = 2, quanti.sup = 7, quali.sup = 8, graph = FALSE)
X <- answers
multiple <- MCA(X, ncp = 3, ind.sup = c(2, 7), quanti.sup = 6, quali.sup = 5, graph = FALSE)
burt <- MCA(X, ncp = 2, quanti.sup = 6, quali.sup = 5, row.w = weights, method = "Burt", graph = FALSE)
specific <- MCA(X, ncp = 2, quanti.sup = 6, excl = c(1, 7), graph = FALSE)

list(
  sites = as.list(sites), answers = as.list(answers), weights = weights,
  simple = record(simple), described = record(described, TRUE),
  multiple = record(multiple, TRUE), burt = record(burt), specific = record(specific)
)
