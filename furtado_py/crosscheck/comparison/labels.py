"""Matching R's labels with ours."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

type Texts = tuple[str, ...]


def label_text(label: object) -> str:
    """A label as R writes it: ``True`` is ``TRUE``."""
    return str(label).upper() if isinstance(label, bool) else str(label)


def joined(label: object) -> str:
    """A label as text. One with several parts, such as a category, is ``variable:level``."""
    return ":".join(map(str, label)) if isinstance(label, tuple) else str(label)


def label_key(label: object) -> str:
    """A label without what R's ``read.csv`` changes in it: ``Ca total`` is ``Ca.total``."""
    text = re.sub(r"[\W_]", ".", unicodedata.normalize("NFC", str(label).strip()))
    return re.sub(r"^X(?=[\d.])", "", text)


def find_labels(wanted: Sequence[object], among: Sequence[object]) -> list[int | None]:
    """Where each wanted label stands among the others. One that is absent or repeated has None."""
    found: list[int | None] = [None] * len(wanted)
    for key in (str, label_key):
        places: dict[str, int | None] = {}
        for k, text in enumerate(map(key, among)):
            places[text] = None if text in places else k
        found = [
            places.get(key(label)) if place is None else place
            for label, place in zip(wanted, found, strict=True)
        ]
        if None not in found:
            break
    uses = Counter(found)
    return [place if uses[place] == 1 else None for place in found]


def find_all(wanted: Sequence[object], among: Sequence[object]) -> list[int]:
    """Where the wanted labels stand among the others, or nothing unless all are found."""
    found = [place for place in find_labels(wanted, among) if place is not None]
    return found if len(found) == len(wanted) else []


def find_categories(
    wanted: Sequence[object], among: Sequence[tuple[object, object]]
) -> list[int | None]:
    """Where each of R's names for a category stands: ``A:1``, ``A_1`` or the level alone."""
    full = find_labels(wanted, [f"{variable}:{level}" for variable, level in among])
    short = find_labels(wanted, [level for _, level in among])
    return [alone if both is None else both for both, alone in zip(full, short, strict=True)]


def matching_order(ours: Texts | None, theirs: Texts | None) -> tuple[list[int] | None, bool]:
    """The order that puts their labels under ours, and whether every label has a partner.

    The order is None if they already match by position. Labels without a partner keep their order.
    """
    if ours is None or theirs is None or ours == theirs or len(ours) != len(theirs):
        return None, True
    found = find_labels(ours, theirs)
    if None in found:
        is_respelled = list(map(label_key, ours)) == list(map(label_key, theirs))
        if is_respelled or _are_positions(ours, theirs):
            return None, True
    spare = iter(sorted(set(range(len(theirs))) - set(found)))
    order = [next(spare) if place is None else place for place in found]
    return (None if order == sorted(order) else order), None not in found


def _are_positions(ours: Texts, theirs: Texts) -> bool:
    """Whether either side only numbers its rows. Levels such as 4, 6, 8 must agree."""
    if not (are_row_numbers(ours) and are_row_numbers(theirs)):
        return are_row_numbers(ours) or are_row_numbers(theirs)
    mine, other = ([int(label.removeprefix("V")) for label in side] for side in (ours, theirs))
    counts = [list(range(start, start + len(mine))) for start in (0, 1)]
    return mine in counts or other in counts or [k + 1 for k in mine] == other


def are_row_numbers(labels: Sequence[object]) -> bool:
    """Whether labels are mere numbers, or R's V1, V2 for columns without names."""
    return all(re.fullmatch(r"V?\d+", str(label)) for label in labels)
