"""How a map names and colours the categories of a survey."""

from collections import Counter
from collections.abc import Hashable, Iterable

from furtado_py.plots._canvas import text_of

# With more variables than these, colours tell nothing apart, and a legend takes longer to read
# than the labels.
MAX_COLOURED_VARIABLES = 8
MAX_LISTED_VARIABLES = 12
_VAGUE = frozenset(
    """yes no true false other others none all nan <na> na missing unknown low medium middle high
    small large good bad never rarely sometimes often always agree disagree neutral
    sim não nao outro outra outros outras nenhum baixo baixa médio média alto alta bom ruim nunca
    sempre oui non""".split()  # noqa: SIM905
)


def short_names(categories: Iterable[tuple[Hashable, Hashable]]) -> dict[Hashable, str]:
    """The label of each (variable, level): the level alone, where that says what it is.

    It does not if it is a code, a number or a word such as "yes", or if the variable shares its
    wording with another.
    """
    words = {pair: text_of(pair[1]).strip().casefold() for pair in categories}
    uses = Counter(words.values())
    sharing = {pair[0] for pair, word in words.items() if uses[word] > 1 and _tells(word)}
    names: dict[Hashable, str] = {}
    for pair, word in words.items():
        variable = text_of(pair[0]).strip().casefold()
        names_it = len(variable) > 2 and variable in word and uses[word] == 1
        is_clear = names_it or (_tells(word) and pair[0] not in sharing)
        names[pair] = text_of(pair[1] if is_clear else pair)
    return names


def _tells(word: str) -> bool:
    return word not in _VAGUE and sum(map(str.isalpha, word)) >= 3
