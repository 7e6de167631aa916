# Writes the two files beside this script. Run it in this folder, in a UTF-8 locale.
frame <- data.frame(
  n = c(1L, NA, 3L), x = c(2.5, NA, 4), code = c("007", "7", "NA"),
  nível = factor(c("alto", NA, "NA"), c("baixo", "médio", "alto", "NA")),
  row.names = c("Belém", "São Luís", iconv("Óbidos", "UTF-8", "latin1"))
)
frame$z <- scale(1:3)
saveRDS(frame, "frame.rds")

counts <- table(c("a", "a", "b"), c("u", "v", "u"))
bare <- matrix(1:4, 2)
helper <- function(x) x + 1
fit <- structure(list(call = quote(f(x)), inner = list(named = c(a = 1.5, b = 2.5))), class = "fit")
save(counts, bare, helper, fit, file = "workspace.RData")
