"""Run every race, and compare the entrants' answers."""

import numpy as np

from _benchmark import base, canonical, clusters, figures, inputs, races, semester
from _benchmark.measure import (
    PATIENCE,
    added_megabytes,
    best_seconds,
    duration,
    header,
    isolated,
    row,
)

RACES = [*part.RACES for part in (races, canonical, inputs, clusters, figures, base, semester)]
LEAST_DIGITS = 8
APPROXIMATE = ("scikit-learn", "prince", "cca-zoo")  # iterative, randomized or through covariances


def _entrants(race):
    return {"furtado_py": race.ours, **race.peers, **dict(race.yardsticks)}


def _time(number, name):
    race = RACES[number]
    entry = _entrants(race)[name](*race.inputs())
    first = best_seconds(entry.run, budget=1e-9)  # also loads what the call imports
    if first > PATIENCE / 4:
        return first, np.nan, entry.answer()
    answer = entry.answer()
    entry.run(0)
    megabytes = added_megabytes(entry.run)
    return min(first, best_seconds(entry.run, budget=2.5)), megabytes, answer


def report(only):
    """Every entrant's time, its ratio to ours, its added peak memory and its agreement with us."""
    header("Work", "Entrant", "Time", "× ours", "Peak MB", "Digits")
    sound = True
    for number, race in enumerate(RACES):
        if only not in race.name:
            continue
        ours, megabytes, answer = isolated(_time, number, "furtado_py")
        row(race.name, "furtado_py", duration(ours), 1, f"{megabytes:.0f}", "")
        for name in list(_entrants(race))[1:]:
            try:
                result = isolated(_time, number, name)
            except ValueError as error:
                row("", name, f"fails: {str(error)[:40]}", "", "", "")
                continue
            if result is None:
                row("", name, f"over {PATIENCE} s", "", "", "")
                continue
            seconds, megabytes, theirs = result
            digits = -np.log10(max(np.median(np.abs(theirs / answer - 1)), 1e-16))
            if name in race.peers:
                sound &= bool(digits >= (2 if name.startswith(APPROXIMATE) else LEAST_DIGITS))
            shown = [f"{number:.0f}".replace("nan", "") for number in (megabytes, digits)]
            row("", name, duration(seconds), f"{seconds / ours:.3g}", *shown)
    if not sound:
        print("\nThe answers DISAGREE: see the column of digits.")
    return sound
