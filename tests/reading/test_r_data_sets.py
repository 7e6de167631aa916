"""Clean tables are never refused, and lose nothing: every data set of four R packages."""

import warnings

import numpy as np
import pandas as pd
import pytest

import furtado_py as fp
from furtado_py._inputs.roles.answers import settle

SAVE_ALL = """
for (package in c("datasets", "MASS", "ca", "FactoMineR")) {
  items <- data(package = package)$results[, "Item"]
  for (item in items) {
    name <- sub(" .*", "", item)
    place <- new.env()
    data(list = sub(".*[(](.*)[)]", "\\\\1", item), package = package, envir = place)
    x <- place[[name]]
    if (!(is.data.frame(x) || is.table(x) || (is.matrix(x) && !is.ts(x)))) next
    if (length(dim(x)) != 2) x <- as.data.frame(x)
    if (is.data.frame(x) && any(sapply(x, is.matrix))) x <- do.call(data.frame, x)
    for (labels in c(TRUE, FALSE)) {
      file <- paste(package, name, nrow(x), ncol(x), labels, "csv", sep = "-")
      write.csv(x, file.path(folder, file), row.names = labels, fileEncoding = "UTF-8")
    }
  }
}
0
"""
TABLES = """crimtab occupationalStatus caith smoke author children housetasks mortality JO
USPersonalExpenditure VADeaths WorldPhones"""


@pytest.fixture(scope="module")
def files(R, tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")
    R(SAVE_ALL, folder=str(folder))
    files = []
    for file in sorted(folder.iterdir()):
        _, name, n, p, labels, _ = file.name.split("-")
        files.append((file, name, int(n), int(p), labels == "TRUE"))
    assert len(files) > 300
    return files


def faults_of(check, files):
    faults = {}
    for file, *facts in files:
        try:
            with warnings.catch_warnings(action="ignore", category=fp.FurtadoWarning):
                check(file, *facts)
        except (fp.InputError, AssertionError) as error:
            faults[file.name] = str(error)[:200]
    return faults


def test_every_data_set_is_read_whole_and_keeps_its_rows_in_each_analysis(files):
    def check(file, name, n, p, labelled):
        frame = fp.read_table(file)
        as_labels = not labelled and frame.index.name is not None
        assert (len(frame), frame.shape[1] + as_labels) == (n, p)
        assert "V1" not in frame or '"V1"' in file.read_text(encoding="utf-8")[:99]
        answers = frame.select_dtypes(exclude="number")
        assert len(settle(answers, False, (), None)[0]) == n

    assert faults_of(check, files) == {}


def test_every_table_of_counts_is_analysed_whole(files):
    def check(file, name, n, p, labelled):
        cells = pd.read_csv(file, index_col=0 if labelled else None).dropna().to_numpy(float)
        cells = cells[cells.any(axis=1)][:, cells.any(axis=0)]
        for frame in fp.read_table(file, counts=True), pd.read_csv(file):
            np.testing.assert_array_equal(fp.correspondence(frame.dropna()).table, cells)

    tables = [facts for facts in files if facts[1] in TABLES.split()]
    assert len(tables) > 20
    assert faults_of(check, tables) == {}
