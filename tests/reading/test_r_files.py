"""Files that live R saves: every kind of column, tables, and workspaces of anything."""

import gzip
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import furtado_py as fp
from furtado_py import r
from furtado_py.reading.r_files import read_r_objects


@pytest.fixture
def saved(R, tmp_path):
    def saved(source, how="saveRDS(x, path)"):
        path = tmp_path / "x.rds"
        R(f"x <- local({{{source}}}, new.env(parent = globalenv())); {how}", path=str(path))
        return path

    return saved


def needs(R, package):
    if not R("requireNamespace(package, quietly = TRUE)", package=package)[0]:
        pytest.skip(f"R has no {package}")


def test_integer_row_names_are_kept(saved):
    assert fp.read_table(saved("iris[c(7, 51, 150), ]")).index.tolist() == [7, 51, 150]
    assert fp.read_table(saved("data.frame(a = 1:2, row.names = 2007:2008)")).index[0] == 2007
    assert isinstance(fp.read_table(saved("head(iris, 2)")).index, pd.RangeIndex)


def test_integer64(R, saved):
    needs(R, "bit64")
    source = """i <- bit64::as.integer64
        data.frame(a = i(c("4593051979", "-3", "9007199254740993")), b = i(c(1, NA, -1)))"""
    frame = fp.read_table(saved(source))
    assert frame.a.tolist() == [4593051979, -3, 9007199254740993]
    assert frame.b.tolist() == [1, pd.NA, -1]


def test_dates_times_and_logicals(saved):
    source = """d <- data.frame(day = as.Date(c("1500-03-01", NA)), ok = c(TRUE, NA),
        time = as.POSIXct(c("2016-03-01 12:30:01.5", NA), "America/Sao_Paulo"))
        d$read <- strptime(c("01/03/2016 08:05", NA), "%d/%m/%Y %H:%M"); d"""
    frame = fp.read_table(saved(source))
    expected = ["1500-03-01 00:00:00", "True", "2016-03-01 12:30:01.500000-03:00"]
    assert list(map(str, frame.iloc[0])) == [*expected, "2016-03-01 08:05:00"]
    assert frame.iloc[1].isna().all()


def test_havens_labels_and_declared_missing_values(R, saved):
    needs(R, "haven")
    source = """l <- haven::labelled_spss
        tibble::tibble(q = l(c(2, 1, 9), c(no = 2, yes = 1, refused = 9), na_values = 9),
            pay = l(c(10, 998, 30), na_range = c(990, Inf)),
            s = l(c("a", "z", "b"), na_values = "z"))"""
    frame = fp.read_table(saved(source))
    assert (list(frame.q.cat.categories), frame.q.cat.codes.tolist()) == (["yes", "no"], [1, 0, -1])
    np.testing.assert_array_equal(frame.pay, [10, np.nan, 30])
    assert frame.s.isna().tolist() == [False, True, False]


@pytest.mark.parametrize("source", ["Titanic", "table(mtcars$cyl)", "ftable(HairEyeColor)"])
def test_a_table_of_other_than_two_ways_is_long_counts(R, saved, source):
    pd.testing.assert_frame_equal(
        fp.read_table(saved(source)), R(f"as.data.frame({source})"), check_dtype=False
    )


@pytest.mark.parametrize(
    "source", ["Titanic", "ftable(Titanic)", "UCBAdmissions[, , 1]", "cor(cars)"]
)
def test_tables_and_matrices_print_as_they_did(R, saved, capsys, source):
    r.print(read_r_objects(saved(source))["x.rds"])
    assert capsys.readouterr().out.splitlines() == list(R(f"capture.output({source})"))


def test_a_list_of_frames_lets_one_choose(saved):
    assert fp.read_table(saved("list(cars, iris)"), sheet=2).shape == (150, 5)
    file = saved("split(iris, iris$Species)", "fit <- lm(cars); save(x, fit, file = path)")
    with pytest.raises(
        fp.InputError, match=r"one of 'x\$setosa', 'x\$versicolor', 'x\$virginica', or"
    ):
        fp.read_table(file)
    assert fp.read_table(file, sheet="x$virginica").index[0] == 101


@pytest.mark.parametrize(
    "how",
    [
        "saveRDS(x, path, ascii = TRUE)",
        "saveRDS(x, path, version = 2, compress = FALSE)",
        "saveRDS(x, path, compress = 'zstd')",
        "save(x, file = path, ascii = TRUE)",
        "save(x, file = path, compress = 'bzip2', compression_level = 1)",
    ],
)
def test_every_way_of_saving(saved, how):
    source = r"""data.frame(a = c(0.5, NA, -Inf), i = c(1L, NA, 3L), z = 1:3 + 2i,
        s = c("S\u00e3o \\? 'x'\n", "", NA), f = factor(c("u", "v", "u")))"""
    expected = fp.read_table(saved(source))
    assert expected.s[:2].tolist() == ["São \\? 'x'\n", ""]
    pd.testing.assert_frame_equal(fp.read_table(saved(source, how)), expected)


def test_compact_vectors(R, saved):
    source = """list(down = 5:1, far = 3e9:(3e9 + 2),
        text = as.character(c(1e5, 0.1 + 0.2, 123456, 1e-5, 1e15, -Inf, NA)),
        whole = as.character(c(100000L, 7L, NA)), sorted = sort(c(b = 2, a = 1)))"""
    ours = read_r_objects(saved(source))["x.rds"]
    for name, theirs in R(source).items():
        assert list(ours[name]) == list(theirs)


@pytest.mark.parametrize(
    "source",
    [
        "p <- ggplot2::ggplot(cars, ggplot2::aes(speed, dist)) + ggplot2::geom_point(); p",
        "list(raw(3), sum, `if`, baseenv(), .BaseNamespaceEnv, as.environment('package:stats'))",
        "list(stats::lm, lm(dist ~ speed, cars), y ~ x, expression(a + 1), alist(a = ))",
        "list(getClass('numeric'), methods::setRefClass('A')$new(), new('externalptr'))",
        "list(rlang::new_weakref(new.env()), (function(...) environment())(1 + 2))",
        "d <- list(); for (i in 1:3000) d <- list(d); d",
        "1:2e9",
        "list(structure(list(a = 1:2, b = 1:3), class = 'data.frame', row.names = 1:2), 1)",
        "rawToChar(as.raw(c(83, 227, 111)))",
    ],
)
def test_a_workspace_gives_its_other_objects(R, saved, source):
    needs(R, "ggplot2")
    how = "before <- c(a = 1); after <- cars; save(before, x, after, file = path, compress = FALSE)"
    file = saved(source, how)
    assert list(read_r_objects(file)) == ["before", "x", "after"]
    assert fp.read_table(file).equals(R("cars"))


def test_a_whole_session_saved_by_save_image(R, tmp_path):
    needs(R, "ggplot2")
    source = """library(ggplot2); fit <- cancor(cars[1], cars[2]); d <- cars
        p <- ggplot(d, aes(speed, dist)) + geom_smooth(); built <- ggplot_build(p); save.image()"""
    script = tmp_path / "session.R"
    script.write_text(source)
    subprocess.run(
        [Path(R("R.home('bin')")[0], "Rscript"), script],
        cwd=tmp_path,
        check=True,
        capture_output=True,
    )
    objects = read_r_objects(tmp_path / ".RData")
    assert objects["fit"]["cor"] == pytest.approx(R("cor(cars)[1, 2]"))
    assert objects["d"].equals(R("cars"))


def test_a_table_that_cannot_be_converted_is_not_passed_over(saved):
    source = "data.frame(city = `Encoding<-`(rawToChar(as.raw(c(83, 227, 111))), 'UTF-8'))"
    file = saved(source, "save(x, cars, file = path)")
    with pytest.raises(fp.InputError, match="several tables"):
        fp.read_table(file)
    with pytest.raises(fp.InputError, match=r"'x' of x\.rds cannot be converted: the text b'S"):
        fp.read_table(file, sheet="x")


def test_a_file_cut_short_or_altered_gives_a_message_or_a_table(tmp_path):
    data = gzip.decompress((Path(__file__).parent / "saved_by_r" / "frame.rds").read_bytes())
    file, refused = tmp_path / "x.rds", 0
    for at in range(1, len(data)):
        file.write_bytes(data[:at])
        with pytest.raises(fp.InputError, match="cannot be read as"):
            read_r_objects(file)
        file.write_bytes(data[:at] + bytes([data[at] ^ 0x1F]) + data[at + 1 :])
        try:
            read_r_objects(file)
        except fp.InputError:
            refused += 1
    assert refused > 100
