"""The remarks that a check can make. A result holds their kinds, and words them when shown."""

import functools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from furtado_py._display.language import translator


@dataclass(frozen=True)
class Remark:
    """A kind of remark and the values that fill in its phrase, which may be remarks too."""

    kind: str
    values: tuple[tuple[str, object], ...] = ()

    def worded(self, lang: str = "en") -> str:
        """The remark in English or Portuguese."""
        if self.kind == "text":
            return translator(lang)(str(dict(self.values)["text"]))
        values = {
            name: value.worded(lang) if isinstance(value, Remark) else value
            for name, value in self.values
        }
        return _phrases(lang)[self.kind].format(**values)


def remark(kind: str, /, **values: object) -> Remark:
    return Remark(kind, tuple(values.items()))


def verbatim(text: object) -> Remark:
    """A message that was written elsewhere. It is translated only if the catalogue has it."""
    return remark("text", text=str(text))


def all_worded(remarks: Iterable[Remark], lang: str = "en") -> tuple[str, ...]:
    return tuple(said.worded(lang) for said in remarks)


def named_axes(indices: Sequence[int], are_pairs: bool) -> Remark:
    """``pair 2`` or ``axes 1, 3``, from indices that count from 0."""
    numbers = [str(index + 1) for index in indices]
    shown = numbers if len(numbers) <= 8 else [*numbers[:6], "...", numbers[-1]]
    singular, plural = ("pair", "pairs") if are_pairs else ("axis", "axes")
    return remark(plural if len(numbers) > 1 else singular, k=", ".join(shown))


@functools.cache
def _phrases(lang: str) -> dict[str, str]:
    _ = translator(lang)
    return {
        # On a field
        "pair": _("pair {k}"),
        "pairs": _("pairs {k}"),
        "axis": _("axis {k}"),
        "axes": _("axes {k}"),
        "flipped": _("{axes} flipped"),
        "flipped freely": _("{axes} flipped, where no sign is defined"),
        "flipped on one side": _("{axes} flipped on one side only"),
        "negated": _("the opposite sign"),
        "columns flipped": _("sign flipped in column {k}"),
        "rotated": _("rotated within the tie of {axes}"),
        "free": _("not compared on {axes}: tied with axes that were not kept"),
        "faint": _("only on {axes}, so faint that rounding decides"),
        "times": _("times {factor}"),
        "divided by": _("divided by {factor}"),
        "columns times": _("columns times {factors}"),
        "times the singular values": _("times the singular values"),
        "divided by the singular values": _("divided by the singular values"),
        "scaled alone": _("but the fields that go with it are not"),
        "reordered": _("in another order, matched by label"),
        "relabelled": _("other labels, matched by position"),
        "other rows": _("the same numbers, in other rows"),
        "transposed": _("transposed"),
        "shape": _("R's is {theirs} and ours {ours}"),
        "first axes only": _("not compared past axis {count}, where one result stops"),
        "some rows only": _("compared on the {count} of its {total} rows that ours has"),
        "loose": _("within {tolerance:g}: {reason}"),
        "stopped": _("R stopped with an error: {message}"),
        "nothing in common": _("the two have no values in common"),
        "rounding": _("They differ, but both are under 1e-13, where they may be rounding."),
        "fault": _("a known fault of R"),
        # On what is not compared
        "not compared fields": _("Not compared: {fields}. {reason}"),
        "only ours": _("Only our result has them."),
        "only theirs": _("Only R's result has them."),
        "of the call": _("They record how the function was called."),
        # On a whole result
        "live": _("Live R {r}, with {package} {version}."),
        "known fault": _("Known fault of R: {fault}"),
        "unproved": _("R may have a known fault here, but that does not account for it: {text}"),
        "left out": _("Left out, as totals or identifiers that the saved result lacks: {labels}."),
        "part": _("R's result is of the data without {labels}"),
        "cannot rerun": _("the options in R's result do not fit the data: {why}"),
        "other input": _(
            "The inputs differ, as {field} shows: R had other data, or other rows, columns or "
            "levels. So the results say nothing of which side is right."
        ),
        "other part": _("The inputs differ: {part}."),
        "copied": _(
            "R's values are ours, rounded. To check printed digits, give them as a printout."
        ),
        "slip": _("The inputs differ: R's result is what these data give with {slip}."),
        "swapped sets": _("the two sets swapped"),
        "standardized": _("{sets} standardized"),
        "standardized by n": _("{sets} standardized by n, not n − 1"),
        "centred": _("{sets} centred"),
        "rows dropped": _("only rows {first} to {last}"),
        "row dropped": _("row {row} dropped"),
        "sorted by": _("{sets} alone sorted by {column}"),
        "each sorted": _("each column of {sets} sorted"),
        "column sorted": _("{column} alone sorted"),
        "cell changed": _("{value:.10g} in row {row}, column {column}"),
        "table transposed": _("the table transposed"),
        # On a printout
        "our labels": _("it fails, as its name, labels or numbers are those of this analysis"),
        "garbled": _("R pads an exponent with zeros, as in 7e-06000, which was read as 7e-06"),
        "shuffled": _("our numbers, in other places or with other signs"),
        "misprint": _("a known fault: {fault}"),
        # On a call or a variable
        "no value": _("An argument has no value: {why}"),
        "not replayed": _("It takes the result of a call that was not replayed."),
        "takes object": _("It takes an object of class {kind}."),
        "only prints": _("It only prints."),
        "unreadable": _("R's value could not be read: {why}"),
        "is object": _("In R it is an object of class {kind}."),
        "counter": _("It is the counter of a loop."),
        "unset": _("R's line stopped, so there is nothing to compare it with."),
        # On a script
        "time limit": _("It reached the time limit of {seconds:g} seconds."),
        "crashed": _("The process ended early. {errors}"),
        "first calls": _("Line {line}: only the first {count} calls of {name} were compared."),
        "only in R": _("Not compared, as the port does not define them: {names}."),
        # The arbiter
        "correlations": _("correlations"),
        "inertias": _("inertias"),
        "Wilks' lambda": _("Wilks' lambda"),
        "Bartlett's chi-square": _("Bartlett's chi-square"),
        "its p-value": _("its p-value"),
        "both right": _("Both sides have the {quantity} right."),
        "ours right": _("We have the {quantity} right, and R's result does not."),
        "theirs right": _("R's result has the {quantity} right, and ours does not."),
        "neither right": _("Neither side has the {quantity} right."),
        "ill-conditioned": _(
            "The data are too ill-conditioned to fix the {quantity} to this tolerance."
        ),
        "rounded": _("R's {quantity} are the right ones, rounded to {digits} digits."),
        "gross gap": _(
            "We have the {quantity} right for these data, and rounding cannot take R's so far "
            "from them: R had other input, or its result was changed."
        ),
    }
