from .fitting import F_test_cca as F_test_cca
from .fitting import cca as cca
from .generics import summary as summary
from .helio import helio_plot as helio_plot
