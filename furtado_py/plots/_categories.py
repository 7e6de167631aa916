"""How a map names and colours the categories of a survey."""

from collections import Counter
from collections.abc import Hashable, Iterable

from furtado_py.plots._canvas import text_of

# With more variables, the colours are too alike and the legend is too long to help.
MAX_COLOURED_VARIABLES = 8
MAX_LISTED_VARIABLES = 12
_VAGUE = frozenset(
    """yes no true false other others none all nan <na> na missing unknown low medium middle high
    small large good bad never rarely sometimes often always agree disagree neutral
    sim não nao outro outra outros outras nenhum baixo baixa médio média alto alta bom ruim nunca
    sempre oui non""".split()  # noqa: SIM905
)


def short_names(categories: Iterable[tuple[Hashable, Hashable]]) -> dict[Hashable, str]:
    """The label of each (variable, level): the level alone, where that is clear.

    The variable's name is added to a code, a number or a word such as "yes", and to all the levels
    of a variable that shares a level's wording with another.
    """
    words = {pair: text_of(pair[1]).strip().casefold() for pair in categories}
    uses = Counter(words.values())
    sharing = {pair[0] for pair, word in words.items() if uses[word] > 1 and _is_informative(word)}
    names: dict[Hashable, str] = {}
    for pair, word in words.items():
        variable = text_of(pair[0]).strip().casefold()
        names_it = len(variable) > 2 and variable in word and uses[word] == 1
        is_clear = names_it or (_is_informative(word) and pair[0] not in sharing)
        names[pair] = text_of(pair[1] if is_clear else pair)
    return names


def _is_informative(word: str) -> bool:
    return word not in _VAGUE and sum(map(str.isalpha, word)) >= 3
