"""What people call a total, for the reader of files and the analyses alike."""

import re

_TOTAL = re.compile(
    r"\b((sub)?tota(l|ls|is|les|ux)|sum|summe|som+[ae]|suma|all|tod[oa]s|geral|overall|margins?"
    r"|margem|marginal|celkem|sou[cč]et)\b|Σ|^n$",
    re.IGNORECASE,
)


def names_a_total(label: object) -> bool:
    return bool(_TOTAL.search(str(label).replace("_", " ")))
