"""Figures of labelled coordinates. Each takes ``ax=`` and returns the Axes it drew on.

``fit.plot`` and ``r.plot`` call these. None of them changes matplotlib's settings.
"""

from furtado_py._core.correspondence.map_types import MAP_TYPES as MAP_TYPES
from furtado_py.plots._bars import contribution_bars as contribution_bars
from furtado_py.plots._bars import loading_bars as loading_bars
from furtado_py.plots._bars import profile_bars as profile_bars
from furtado_py.plots._bars import scree as scree
from furtado_py.plots._cells import correlation_heat_map as correlation_heat_map
from furtado_py.plots._circle import correlation_circle as correlation_circle
from furtado_py.plots._layers import Points as Points
from furtado_py.plots._maps import Cloud as Cloud
from furtado_py.plots._maps import correspondence_map as correspondence_map
from furtado_py.plots._points import point_map as point_map
from furtado_py.plots._regions import Regions as Regions
from furtado_py.plots._scatter import pair_grid as pair_grid
from furtado_py.plots._scatter import scatter as scatter
from furtado_py.plots._tiles import mosaic as mosaic
