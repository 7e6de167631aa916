import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster import hierarchy

from furtado_py import FurtadoWarning, InputError, datasets, r
from furtado_py._core.clustering.linkage import MAX_OBJECTS, METHODS
from tests.r.semester.support import agreed, tables
from tests.support import assert_close

SOILS = datasets.soils()
SEEDS = st.integers(0, 2**31 - 1)


@pytest.mark.parametrize(
    "method", ["euclidean", "maximum", "manhattan", "canberra", "binary", "minkowski"]
)
def test_dist_equals_live_r(R, method):
    whole = np.random.default_rng(0).integers(-1, 3, (9, 4)) * 0.7
    whole[:2] = 0
    gappy = whole.copy()
    gappy[2, 1:], gappy[3, 0], gappy[4:6, 2] = np.nan, np.nan, np.inf
    for x in (whole, gappy, R("USArrests[1:12, ]")):
        agreed(R, "dist", [x, method], {"p": 3}, "dist(x, m, p=3)", x=x, m=method)
    agreed(R, "dist", [x, method, True], {}, "dist(x, m, TRUE)", x=x, m=method)
    agreed(R, "dist", [x, method, False, True], {}, "dist(x, m, FALSE, TRUE)", x=x, m=method)


def test_distances_act_as_an_array():
    d = r.dist(SOILS.T)
    assert_close(r.as_dist(r.as_matrix(d) ** 2), d**2)
    assert (d**2).Labels.equals(SOILS.columns)
    assert_close(r.hclust(d, "average").height, hierarchy.linkage(d, "average")[:, 2])


@pytest.mark.parametrize("method", METHODS)
@given(SEEDS)
def test_tied_distances_give_rs_tree(R, method, seed):
    rng = np.random.default_rng(seed)
    x = rng.integers(0, rng.integers(2, 8), (rng.integers(2, 40), rng.integers(1, 5))) / 10
    members, k = rng.integers(1, 4, len(x)) if seed % 3 == 0 else None, seed % len(x) + 1
    source = "h <- hclust(dist(x), m, w); c(h, list(cut=cutree(h, k), coph=c(cophenetic(h))))"
    theirs, tree = R(source, x=x, m=method, w=members, k=k), r.hclust(r.dist(x), method, members)
    assert (tree.merge == theirs["merge"]).all()
    assert (tree.order == theirs["order"]).all()
    assert (r.cutree(tree, k) == theirs["cut"]).all()
    assert_close(tree.height, theirs["height"])
    assert_close(r.cophenetic(tree), theirs["coph"])


def test_a_tree_with_labels(R):
    source = 'd <- dist(USArrests); hclust(d, method="ave")'
    tree = agreed(R, "hclust", [r.dist(R("USArrests")), "ave"], {}, source)
    for options, text in [({"k": [2, 5]}, "k=c(2, 5)"), ({"h": 50.5}, "h=50.5")]:
        agreed(R, "cutree", [tree], options, f"cutree({{{source}}}, {text})", printed=False)
    assert r.cutree(tree, h=tree.height[-3]).max() == 3


@pytest.mark.parametrize("algorithm", ["Hartigan-Wong", "Lloyd", "MacQueen"])
@given(tables(), SEEDS, st.integers(2, 5), st.sampled_from([1, 3]))
def test_kmeans_equals_live_r(R, algorithm, frame, seed, k, nstart):
    x = frame.drop(columns="g").to_numpy()[:200]
    if algorithm == "MacQueen":  # rounding in R's running means picks among equal partitions
        nstart = 1
    # A cluster of one row has a sum of squares of 0. R's running mean leaves an ulp for each row.
    source = """set.seed(seed); fit <- kmeans(x, k, 99, nstart, algorithm); alone <- fit$size == 1
        stopifnot(fit$withinss[alone] <= ncol(x) * (nrow(x) * .Machine$double.eps * max(abs(x)))^2)
        fit$withinss[alone] <- 0; fit"""
    given = {"x": x, "seed": seed, "k": k, "nstart": nstart, "algorithm": algorithm}
    r.set_seed(seed)
    agreed(R, "kmeans", [x, k, 99, nstart, algorithm], {}, source, **given)


def test_one_cluster_holds_everything():
    fit = r.kmeans(SOILS, 1)
    assert_close(fit.centers.iloc[0], SOILS.mean())
    assert_close([fit.totss, fit.tot_withinss], [12 * SOILS.var().sum()] * 2)


def test_centres_go_by_the_names_of_their_columns():
    assert_close(r.kmeans(SOILS, SOILS.iloc[:3, ::-1]).centers, r.kmeans(SOILS, SOILS[:3]).centers)


def test_kmeans_draws_again_from_repeated_rows(R):
    x = [1, 1, 1, 1, 2, 2, 3.2, 4.7, 5, 5, 6.1]
    for seed in range(8):
        r.set_seed(seed)
        ours = [*r.kmeans(x, 3).cluster, *r.runif(1)]
        assert_close(ours, R("set.seed(s); c(kmeans(x, 3)$cluster, runif(1))", x=x, s=seed))


@pytest.mark.parametrize("count", [300, 30_000])
def test_no_single_move_improves_the_partition(count):
    x = np.random.default_rng(3).normal(size=(count, 3))
    fit = r.kmeans(x, x[:6])
    squares = ((x[:, None] - fit.centers.to_numpy()) ** 2).sum(axis=2)
    own = np.arange(count), fit.cluster - 1
    gains = (squares * fit.size / (fit.size - 1))[own]
    squares[own] = np.inf
    assert ((squares * fit.size / (fit.size + 1)).min(axis=1) >= gains * (1 - 1e-10)).all()
    assert_close(np.square(x - r.fitted(fit).to_numpy()).sum(), fit.tot_withinss)


def test_kmeans_says_when_it_was_cut_short():
    with pytest.warns(FurtadoWarning, match="did not converge in 1 "):
        assert r.kmeans(np.arange(50), [0, 1], 1, algorithm="Lloyd").ifault == 2


@pytest.mark.parametrize("name", ["eurodist", "UScitiesD", "dist(scale(swiss))"])
def test_cmdscale_of_r_data(R, name):
    d = R(f"as.matrix({name})")
    agreed(R, "cmdscale", [d], {}, f"cmdscale({name})", printed=False)
    options, source = {"eig": True, "x_ret": True}, f"cmdscale({name}, 3, TRUE, x.ret=TRUE)"
    agreed(R, "cmdscale", [d, 3], options, source, printed=False)
    assert_close(r.cmdscale(d, add=True).GOF, R(f"cmdscale({name}, add=TRUE)$GOF"), 1e-6)


def test_cmdscale_of_many_points_keeps_their_distances():
    d = r.dist(np.random.default_rng(4).normal(size=(450, 2)))
    assert_close(r.dist(r.cmdscale(d)), d)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: r.dist(np.zeros(MAX_OBJECTS + 1)), "at most 20,000 rows"),
        (lambda: r.hclust(r.dist([1, np.nan, 3])), "rows '1' and '2' is missing"),
        (lambda: r.hclust(SOILS), "the result of dist"),
        (lambda: r.hclust(r.dist(SOILS), members=[1, 2]), "13 positive sizes"),
        (lambda: r.cutree(r.hclust(r.dist(SOILS)), 14), "from 1 to 13"),
        (lambda: r.cutree(r.hclust(r.dist(np.eye(3)), "centroid"), h=1), "inversions"),
        (lambda: r.kmeans(SOILS.assign(k=np.nan), 2), "column 'k', row .* is missing"),
        (lambda: r.kmeans([1, 1, 2, 2], 3), "only 2 distinct rows"),
        (lambda: r.kmeans([1, 2, 3], [2, 99]), "nearest to centre 2"),
        (lambda: r.cmdscale(SOILS), "must be square"),
        (lambda: r.cmdscale([[0, 1], [2, 0]], 1), "not symmetric"),
        (lambda: r.dist(SOILS * 1e200), "'Ca'"),
        (lambda: r.kmeans(SOILS * 1e-200, 2), "'Ca'"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()


@pytest.mark.parametrize("algorithm", ["Hartigan-Wong", "MacQueen"])
@pytest.mark.parametrize(("n", "p", "k"), [(1500, 3, 4), (1100, 40, 9)])
def test_kmeans_passes_over_no_row_that_r_moves(R, algorithm, n, p, k):
    x = np.random.default_rng(n).normal(size=(n, p))
    ours = r.kmeans(x, x[:k], 99, algorithm=algorithm)
    theirs = R("kmeans(x, x[1:k, ], 99, algorithm = a)", x=x, k=k, a=algorithm)
    assert_close(ours.cluster, theirs["cluster"])
    assert ours.iter == theirs["iter"][0]
