"""Windows' own Python and wheels, run on Linux under Wine."""

import os
import shutil
import subprocess
import sys

from _backport import PYTHON, copy_checkout
from _environments import (
    CONDA,
    PROJECT,
    ROOT,
    Environment,
    is_current,
    require_conda,
    run,
    runtime_packages,
)

FOLDER = ROOT / ".env-windows"
SOURCE = FOLDER / "source"
LINKER = "x86_64-w64-mingw32-ld"
# Wheels written in Rust take random bytes from a library that Wine 8 lacks.
RANDOM_BYTES = "LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


def run_tests(arguments):
    require_conda("--windows", "Python for Windows")
    if not (shutil.which("wine") and shutil.which(LINKER)):
        sys.exit("--windows needs Debian's wine, wine64 and binutils-mingw-w64-x86-64.")
    requirements = runtime_packages() + PROJECT["dependency-groups"]["test"]
    with is_current(FOLDER, [PYTHON, requirements]) as current:
        if not current:
            _build(requirements)
    copy_checkout(SOURCE)
    # Python brings Microsoft's own C runtime, and Wine's lacks some of its functions.
    pytest = FOLDER / "python" / "python.exe", "-m", "pytest", "-m", "not lazy_imports"
    _wine(*pytest, *arguments, overrides="ucrtbase=n;")


def _build(requirements):
    python, tools = FOLDER / "python", Environment(FOLDER / "tools").create()
    create = [CONDA, "create", "-q", "-y", "-p", python, "-c", "conda-forge", f"python={PYTHON}"]
    run(create, env=os.environ | {"CONDA_SUBDIR": "win-64"})
    (python / "DLLs" / "_wmi.pyd").unlink()  # it crashes under Wine, and Python does without it
    tools.install("uv")
    target = ["--target", python / "Lib" / "site-packages", "--only-binary", ":all:"]
    platform = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON]
    tools.run(
        "uv", "pip", "install", "-q", *target, "--no-binary", "odfpy", *platform, *requirements
    )
    (FOLDER / "random.def").write_text(RANDOM_BYTES)
    library = python / "bcryptprimitives.dll"
    run([LINKER, "--shared", "--entry=0", "-o", library, FOLDER / "random.def"])
    SOURCE.mkdir()
    _wine("winecfg", "-v", "win10")


def _wine(*command, overrides=""):
    python = FOLDER / "python"
    variables = {
        "WINEPREFIX": str(FOLDER / "wine"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": f"{overrides}winedbg.exe=d;mscoree=d;mshtml=d",
        "WINEPATH": f"{_on_drive(python)};{_on_drive(python / 'Library' / 'bin')}",
        "PYTHONPATH": _on_drive(SOURCE),
        "MPLBACKEND": "Agg",
        "PYTHONUTF8": "1",  # as in 3.15
        "OPENBLAS_NUM_THREADS": "1",
    }
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("FURTADO", "PYTHON"))}
    # Under Wine, Python starts only if its three streams are terminals or pipes.
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(
        ["wine", *command], cwd=SOURCE, env=inherited | variables, **pipes
    ) as wine:
        while chunk := wine.stdout.read1():
            sys.stdout.buffer.write(chunk)
            sys.stdout.flush()
    if wine.returncode:
        sys.exit(wine.returncode)


def _on_drive(path):
    return "Z:" + str(path).replace("/", "\\")
