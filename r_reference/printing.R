# The layout of R's console.
shown <- function(value, max = 99999) {
  before <- options(max.print = max)
  on.exit(options(before))
  capture.output(print(value))
}
long <- c(1:29, 1000.5)
list(
  notation = shown(list(1e5, 123456, 1e-4, 1.234e-4, c(1e-300, 1), -0, c(99999.99999, 0.00546))),
  empty = shown(list(numeric(), integer(), matrix(0, 0, 3), matrix(0, 2, 0), matrix(0, 0, 0))),
  nested = shown(list(
    a = 1, b = list(c = NULL, `x y` = matrix(1:2, 1), d = list(2, "z")), `1` = list()
  )),
  complex = shown(rbind(c(1 + 2i, 0.25i), c(1.123456789 - 10.5i, -3))),
  wrapped = shown(matrix(1:24 / 7, 2, byrow = TRUE)),
  named = shown(setNames(1:12 / 7, letters[1:12])),
  frame = shown(data.frame(a = c("x", NA), b = c(1.5, NA), c = c(TRUE, FALSE))),
  array = shown(array(1:8, c(2, 1, 2, 2))),
  cut = shown(
    list(1:11, long, matrix(long, 10), matrix(1, 2, 12), data.frame(a = long, b = "x")),
    max = 10
  )
)
