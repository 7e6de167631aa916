"""The map of tea's 45 categories, from the answers to a PNG, with labels that avoid each other."""

import io

import furtado_py as fp
from _benchmark.contenders import in_python, in_r
from _benchmark.races import Race


def tea():
    return (fp.r.data("tea", package="FactoMineR").iloc[:, :18],)


def our_map(x):
    import matplotlib.pyplot as plt

    def call():
        res = fp.r.MCA(x)
        figure = fp.r.plot(res, invisible="ind").figure
        figure.savefig(io.BytesIO(), format="png", dpi=100)
        plt.close(figure)
        return res

    return in_python(call, lambda res: res.svd.vs[0])


def r_map(x):
    call = """{
        res <- FactoMineR::MCA(x, graph = FALSE)
        png(tempfile(), 700, 700, res = 100)
        suppressWarnings(print(plot(res, invisible = "ind", autoLab = "yes")))
        dev.off()
        res
    }"""
    return in_r(call, "v$svd$vs[1]", x=x)


RACES = (Race("The map of tea, 45 categories", tea, our_map, {"R FactoMineR": r_map}),)
