# The printouts of the other chapters of a course, on the soils and the penguins.
library(MASS)
soils <- read.csv("../furtado_py/datasets/soils.csv")
data <- na.omit(read.csv("../furtado_py/datasets/penguins.csv", na.strings = c("", "NA")))[c(1, 3:7)]
names(data) <- c("species", "bill", "depth", "flipper", "mass", "sex")
x <- data[2:5]
fit <- manova(cbind(bill, mass) ~ species * sex, data = data)
tree <- hclust(dist(soils, "manhattan"), "average")
set.seed(1)
values <- list(
  prcomp = prcomp(x, scale. = TRUE), importance = summary(prcomp(soils)),
  princomp = summary(princomp(x, cor = TRUE), loadings = TRUE),
  factanal = factanal(x, 1), promax = promax(prcomp(x, scale. = TRUE)$rotation[, 1:3]),
  bartlett = psych::cortest.bartlett(cor(x), 333), shapiro = shapiro.test(x$mass),
  manova = fit, wilks = summary(fit, test = "Wilks"), aov = summary.aov(fit),
  lda = lda(species ~ ., data = data), qda = qda(species ~ bill + mass, data = data),
  merges = cbind(tree$merge, tree$height), cophenetic = cophenetic(tree),
  kmeans = kmeans(soils, 3, nstart = 5), cmdscale = cmdscale(dist(soils))
)
lapply(values, function(value) capture.output(print(value)))
