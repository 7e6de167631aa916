"""Live R, Hypothesis's settings, and a plain account of what was skipped."""

import os

import pytest
from hypothesis import HealthCheck, settings

from furtado_py.crosscheck import bridge
from furtado_py.errors import MissingDependency

os.environ["MPLBACKEND"] = "Agg"
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def R():
    """R("source", name=value): the value of R source, with Python data bound to names."""
    try:
        bridge.evaluate("options(width = 80); for (p in c('ca', 'FactoMineR')) loadNamespace(p)")
    except (MissingDependency, bridge.RError) as error:
        if os.environ.get("FURTADO_REQUIRE_R"):
            pytest.fail(f"R is required: {error}", pytrace=False)
        pytest.skip("live R is not available")
    return bridge.evaluate


def pytest_collection_modifyitems(items):
    for item in items:
        if "R" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.live_r)


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    count = sum("live R is not available" in str(report.longrepr) for report in skipped)
    if count:
        terminalreporter.write_line(
            f"R was not found: {count} comparisons with live R were SKIPPED. "
            "The comparisons with R's frozen output ran.",
            yellow=True,
        )
