# Writes the file beside this script. Run it in this folder.
soils <- read.csv("../../../furtado_py/datasets/soils.csv")
saveRDS(cancor(soils[c("Ca", "Mg")], soils[c("SB", "t")]), "soils_cancor.rds")
