import pytest

import furtado_py as fp
from furtado_py.crosscheck import check
from furtado_py.reading.r_files import read_r_objects
from tests.crosscheck.inputs import ANSWERS, COUNTS, SAVED, WORKSPACE, X, Y, altered, fifth_digit

OBJECTS = read_r_objects(WORKSPACE)
DATA = {"cca": (X, Y), "ca": (COUNTS,), "mca": (ANSWERS,)}


@pytest.mark.parametrize(
    ("analysis", "name", "function"),
    [
        *(("cca", name, "cancor") for name in ("uncentred", "shifted")),
        *(("ca", f"ca{kind}", "ca") for kind in ("", "_supplementary", "_subset")),
        ("ca", "CA", "CA"),
        *(("mca", f"mjca{kind}", "mjca") for kind in ("", "_supplementary", "_subset", "_joint")),
        *(("mca", f"MCA{kind}", "MCA") for kind in ("", "_burt", "_excluded")),
    ],
)
def test_a_saved_result_is_recognised_with_its_options(analysis, name, function):
    tolerance = 1e-6 if name == "MCA_excluded" else 1e-8  # R gives the category a weight of 1e-15
    found = check(analysis, *DATA[analysis], saved=OBJECTS[name], tolerance=tolerance, exact=True)
    assert found.function == function and found.passed, found
    assert name == "mjca_joint" or found.ruling.digits[["ours", "R"]].min(axis=None) > 13


def test_files_are_read_by_their_path():
    assert check("cca", X, Y, saved=SAVED / "cancor.rds").passed
    assert check("ca", COUNTS, saved=str(WORKSPACE), name="ca_subset").passed


@pytest.mark.parametrize("name", ["ca_supplementary", "CA"])
def test_supplementary_points_are_found_by_label_in_a_reordered_table(name):
    options = {"row_w": [5, 4, 3, 2, 1]} if name == "CA" else {}
    assert check("ca", COUNTS.iloc[::-1, ::-1], saved=OBJECTS[name], **options).passed


def test_a_result_of_other_data_is_different():
    other = COUNTS.copy()
    other.iloc[0, 0] += 1
    found = check("ca", other, saved=OBJECTS["ca"])
    assert {"sv", "N"} <= set(found.different) and not found.faults
    assert found.ruling is None and "with 8 in row 'site 1', column 'v'" in found.notes[0]


@pytest.mark.parametrize(
    ("analysis", "data", "name", "message"),
    [
        ("cca", (X[1:], Y[1:]), "uncentred", "The inputs differ"),
        ("ca", (COUNTS.T,), "ca", "transposed"),
        ("ca", (COUNTS + 1,), "CA", "The inputs differ"),
        ("mca", (ANSWERS[1:],), "mjca", "The inputs differ"),
        ("mca", (ANSWERS.replace("small", "medium"),), "MCA_burt", "The inputs differ"),
    ],
)
def test_nobody_is_blamed_when_the_inputs_differ(analysis, data, name, message):
    found = check(analysis, *data, saved=OBJECTS[name], exact=True)
    assert not found.passed and found.ruling is None and message in found.notes[0]


def test_what_the_saved_result_does_not_name_is_left_out_and_said():
    totals = COUNTS.assign(Sum=COUNTS.sum(axis=1))
    identified = ANSWERS.assign(id=range(30)).iloc[:, ::-1]
    for analysis, data, name, label in [
        ("ca", totals, "ca_supplementary", "'Sum'"),
        ("ca", totals, "CA", "'Sum'"),
        ("mca", identified, "MCA", "'id'"),
        ("mca", identified.iloc[:, [0, 4, 3, 2, 1]], "mjca_supplementary", "'id'"),
    ]:
        found = check(analysis, data, saved=OBJECTS[name])
        assert found.passed and label in found.notes[0], found


def test_a_known_fault_is_named_on_its_own_fields_only():
    theirs = altered(OBJECTS["mjca_indicator"], colmass=fifth_digit)
    found = check("mca", ANSWERS, saved=theirs)
    blamed = {row.field: bool(row.fault) for row in found.findings if row.verdict == "different"}
    assert blamed == {"rowdist": True, "rowinertia": True, "colmass": False}
    assert "Known fault of R: mjca's rowdist" in str(found)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"saved": WORKSPACE}, "several results: .*'shifted'"),
        ({"saved": WORKSPACE, "name": "fit"}, "no object 'fit'"),
        ({"saved": WORKSPACE, "name": "x"}, "not the result of any"),
        ({"saved": WORKSPACE, "name": "ca"}, "result of ca"),
        ({"saved": SAVED / "cancor.rds", "against": "cc"}, "of cancor, not of cc"),
        ({"saved": SAVED / "sets.csv"}, "sets.csv"),
        ({"saved": SAVED / "absent.rds"}, "absent.rds"),
        ({"saved": SAVED / "cancor.rds", "nd": 2}, "no option 'nd'"),
        ({"name": "fit"}, "no file was given"),
        ({"against": "ca"}, "against must be one of 'cancor', 'cc'"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(fp.InputError, match=message):
        check("cca", X, Y, **arguments)
