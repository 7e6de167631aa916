# The signs of eigen(cov(x)), as those of each vector's first entry, for 200 made-up tables.
lapply(1:200, function(case) {
  x <- outer(1:(20 + case %% 30), 1:(3 + case %% 4), function(i, j) {
    (i * i * j * 31 + 17 * j * j * case + i * case) %% 1009 / 100
  })
  eigen(cov(x))$vectors[1, ] > 0
})
