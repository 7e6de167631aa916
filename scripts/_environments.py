"""The environments that the scripts build for themselves, in folders of the checkout."""

import contextlib
import hashlib
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
PYTHON = PROJECT["project"]["requires-python"].removeprefix(">=")
R_ENVIRONMENT = ROOT / "r_reference" / "environment.yml"
CONDA = next(filter(None, map(shutil.which, ["micromamba", "mamba", "conda"])), None)


class Environment:
    """A virtual environment or, given a specification, a conda environment."""

    def __init__(self, folder, specification=None):
        self.folder, self.specification = Path(folder), specification
        inner = ["", "Scripts", "Library/bin"] if os.name == "nt" else ["bin"]
        self.path = os.pathsep.join(str(self.folder / name) for name in inner)

    def variables(self, **more):
        # A user's own R settings break conda's R, and R's order of levels follows the locale.
        foreign = ("R_HOME", "R_LIBS", "PYTHONPATH", "PYTHONHOME", "VIRTUAL_ENV")
        kept = {name: value for name, value in os.environ.items() if not name.startswith(foreign)}
        own = {"PATH": self.path + os.pathsep + os.environ["PATH"], "LC_ALL": "C.UTF-8"}
        # In this mode rpy2 loads R when it runs, and so installs without a compiler.
        own |= {"R_LIBS_USER": str(self.folder / "r-user"), "RPY2_CFFI_MODE": "ABI"}
        return {name: value for name, value in (kept | own | more).items() if value is not None}

    def run(self, program, *arguments, cwd=ROOT, **variables):
        """Run one of the environment's programs, and exit with its status if it fails."""
        command = [shutil.which(program, path=self.path), *map(str, arguments)]
        run(command, cwd=cwd, env=self.variables(**variables))

    def install(self, *requirements):
        self.run(
            "python", "-m", "pip", "install", "-q", *requirements, PIP_ROOT_USER_ACTION="ignore"
        )

    def create(self):
        if self.specification is None:
            if sys.version_info < tuple(map(int, PYTHON.split("."))):
                sys.exit(
                    f"This needs Python {PYTHON}, and was started by {sys.version.split()[0]}."
                )
            run([sys.executable, "-m", "venv", self.folder])
            return self
        confirm = [] if Path(CONDA).stem == "conda" else ["-y"]
        run([CONDA, "env", "create", "-q", *confirm, "-p", self.folder, "-f", self.specification])
        self.install(*PROJECT["project"]["optional-dependencies"]["r"])
        return self

    def prepare(self, requirements):
        """Hold the checkout and these packages, building afresh whenever the recipe changes."""
        recipe = [str(ROOT), PROJECT["project"], requirements]
        recipe.append(self.specification and self.specification.read_text(encoding="utf-8"))
        with is_current(self.folder, recipe) as current:
            if not current:
                self.create().install("-e", ROOT, *requirements)
        return self


@contextlib.contextmanager
def is_current(folder, recipe):
    """Whether the folder was built by this recipe. If not, it is emptied for the block to build."""
    digest, stamp = hashlib.sha256(repr(recipe).encode()).hexdigest(), folder / "recipe"
    current = stamp.exists() and stamp.read_text() == digest
    if not current:
        print(f"Building {folder.name}, which takes a few minutes once.", flush=True)
        shutil.rmtree(folder, ignore_errors=True)
    yield current
    stamp.write_text(digest)


def runtime_packages():
    """What the package needs, with the extras that the tests use."""
    extras = PROJECT["project"]["optional-dependencies"]
    return PROJECT["project"]["dependencies"] + extras["formats"] + extras["sklearn"]


def development(*, with_r=True, lowest=False):
    """The environment of the tests. ``lowest`` pins each dependency to the least it declares."""
    packages, groups = runtime_packages(), PROJECT["dependency-groups"]
    if lowest:
        pins = [package.replace(">=", "==") for package in packages]
        return Environment(ROOT / ".env-lowest").prepare(pins + groups["test"])
    tools = [package for group in ("test", "lint", "docs") for package in groups[group]]
    own = (
        Environment(ROOT / ".env-r", R_ENVIRONMENT) if with_r else Environment(ROOT / ".env-plain")
    )
    return own.prepare(packages + tools)


def require_conda(purpose, what="R"):
    if CONDA is None:
        sys.exit(f"{purpose} needs micromamba, mamba or conda on PATH, to install {what}.")


def run(command, **options):
    status = subprocess.run(command, check=False, **options).returncode
    if status:
        sys.exit(status)
