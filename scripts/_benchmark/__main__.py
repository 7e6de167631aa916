"""Print the machine, and then each part as a Markdown table."""

import argparse
import importlib.metadata
import os
import platform
import sys

from _benchmark import limits, racing, survey

PARTS = {"races": racing.report, "survey": survey.report, "limits": limits.report}
PACKAGES = ["numpy", "scipy", "pandas", "statsmodels", "scikit-learn", "cca-zoo", "prince"]


def describe_machine():
    import threadpoolctl

    kernels = {pool.get("architecture") for pool in threadpoolctl.threadpool_info()} - {None}
    versions = ", ".join(f"{name} {importlib.metadata.version(name)}" for name in PACKAGES)
    print(f"{platform.machine()}, {os.cpu_count()} cores, OpenBLAS kernel {', '.join(kernels)}")
    print(f"Python {platform.python_version()}, {versions}")


def main():
    parser = argparse.ArgumentParser(prog="scripts/benchmark")
    parser.add_argument("parts", nargs="*", choices=PARTS, help="all of them by default")
    parser.add_argument("--only", default="", help="only the rows whose name holds this text")
    options = parser.parse_args()
    describe_machine()
    sound = True
    for name in options.parts or PARTS:
        print(f"\n## {name}\n", flush=True)
        sound &= PARTS[name](options.only)
    sys.exit(0 if sound else 1)


if __name__ == "__main__":
    main()
