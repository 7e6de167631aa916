# Writes the value of each other script of this folder to frozen/<name>.json, at full precision.
# Usage: Rscript freeze.R OUTPUT_FOLDER [NAME...]
arguments <- commandArgs(trailingOnly = TRUE)
names <- arguments[-1]
if (!length(names)) names <- setdiff(sub("[.]R$", "", list.files(pattern = "[.]R$")), "freeze")

plain <- function(value) {
  if (is.language(value) || is.function(value)) return(NULL)
  if (is.data.frame(value)) return(plain(as.matrix(value)))
  if (is.list(value)) return(lapply(unclass(value), plain))
  if (is.factor(value)) as.character(value) else unclass(value)
}

options(width = 80)
for (name in names) {
  value <- source(paste0(name, ".R"), local = new.env(), encoding = "UTF-8")$value
  json <- jsonlite::toJSON(plain(value), digits = I(17), na = "null", null = "null")
  writeLines(json, file.path(arguments[1], paste0(name, ".json")), useBytes = TRUE)
}
