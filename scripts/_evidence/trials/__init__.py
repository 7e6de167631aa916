"""The generated inputs. Each file here has ``TRIALS``, which maps a title to a `Trial`."""

import importlib
import pkgutil

from _evidence.calls import Trial


def every_trial() -> dict[str, Trial]:
    names = (f"{__name__}.{module.name}" for module in pkgutil.iter_modules(__path__))
    modules = map(importlib.import_module, names)
    return {title: trial for module in modules for title, trial in module.TRIALS.items()}
