import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import furtado_py as fp
from furtado_py import r
from furtado_py._core.resampling import batches as resampling
from tests.canonical_support import related_sets
from tests.support import assert_close, frozen

STATISTICS = ["Wilks", "Hotelling", "Pillai", "Roy"]
FIELDS = ["stat", "approx", "df1", "df2", "p.value"]
CASE = frozen("canonical")["cancor"]["narrow"]


@pytest.mark.parametrize("tstat", STATISTICS)
def test_p_asym_equals_and_prints_as_rs_frozen_output(tstat):
    ours = r.p_asym(CASE["centred"]["cor"], 15, 2, 4, tstat)
    for field in FIELDS:
        assert_close(ours[field], frozen("canonical")["asym"][tstat][field])
    assert str(ours).splitlines() == frozen("canonical")["printed"][tstat]


@pytest.mark.parametrize("tstat", STATISTICS)
@given(p=st.integers(1, 6), q=st.integers(1, 6), spare=st.integers(2, 12), seed=st.integers(0, 99))
def test_p_asym_equals_live_r(R, tstat, p, q, spare, seed):
    if tstat == "Roy":
        p, q = sorted([p, q])
    rho = np.sort(np.random.default_rng(seed).uniform(0.05, 0.7, min(p, q)))[::-1]
    source = "capture.output(v <- CCP::p.asym(rho, N, p, q, tstat)); v"
    theirs = R(source, rho=rho, N=p + q + spare, p=p, q=q, tstat=tstat)
    ours = r.p_asym(rho, p + q + spare, p, q, tstat)
    for field in FIELDS:
        assert_close(ours[field], theirs[field])


@pytest.mark.filterwarnings("ignore::furtado_py.errors.DiffersFromR")
@pytest.mark.parametrize("kind", STATISTICS)
def test_p_perm_equals_rs_frozen_statistics(kind):
    theirs = frozen("canonical")["perm"][kind]
    ours = r.p_perm(
        CASE["x"], CASE["y"], type=kind, permutations=frozen("canonical")["permutations"]
    )
    for field in ("stat0", "stat", "nexcess"):
        assert_close(ours[field], theirs[field])
    assert ours.p_value == (theirs["nexcess"][0] + 1) / 13


@pytest.mark.parametrize("kind", STATISTICS[:3])
@pytest.mark.parametrize("rhostart", [2, 3])
def test_p_perm_equals_live_r_from_a_later_root(R, kind, rhostart):
    x, y = related_sets(4, 25, 4, 3)
    source = """
        set.seed(5); capture.output(v <- CCP::p.perm(x, y, 30, rhostart, kind))
        set.seed(5); c(v, list(orders = t(replicate(30, sample(25)))))"""
    theirs = R(source, x=x, y=y, rhostart=rhostart, kind=kind)
    ours = r.p_perm(x, y, rhostart=rhostart, type=kind, permutations=theirs["orders"])
    for field in ("stat0", "stat", "nexcess"):
        assert_close(ours[field], theirs[field])


def test_a_seed_gives_one_result_whatever_the_batch_size(monkeypatch):
    x, y = related_sets(4, 25, 4, 3)
    whole = r.p_perm(x, y, 50, 2, rng=9)
    monkeypatch.setattr(resampling, "BATCH_CELLS", 500)
    assert np.array_equal(r.p_perm(x, y, 50, 2, rng=9).stat, whole.stat)


def test_bad_input_is_named():
    x, y = related_sets(4, 6, 2, 2)
    with pytest.raises(fp.InputError, match="'wilks'"):
        r.p_asym([0.5], 20, 1, 2, "wilks")
    with pytest.raises(fp.InputError, match=r"Hotelling-Lawley F .* at least 6 rows"):
        r.p_asym([0.5, 0.2], 5, 2, 2, "Hotelling")
    with pytest.raises(fp.InputError, match="rhostart must be a whole number from 1 to 1"):
        r.p_perm(x, y, rhostart=2, type="Roy")
    with pytest.raises(fp.InputError, match="Row 1 of permutations is not a permutation of 1 to 6"):
        r.p_perm(x, y, permutations=[list(range(6))])
