"""What a label suggests. A hint adds weight to what the values show, and decides nothing alone."""

import re
from collections.abc import Iterable

from furtado_py._inputs.labels import folded

_WORDS = {
    "total": "total totals totais totale totales totaux totaal totalt subtotal celkem insgesamt "
    "gesamt razem",
    "sum": "sum summe soma somme suma soucet all todos todas geral overall ensemble margin margins "
    "margem marginal σ",
    "number": "n count",
    "centre": "mean means average avg media medias moyenne mittelwert prumer promedio median "
    "mediana mediane",
    "spread": "sd dp std stdev deviation desvio desviacion ecart odchylka var variance variancia "
    "varianza varianz rozptyl se sem ep error erro cv",
    "extreme": "min minimum minimo max maximum maximo",
    "share": "% pct perc percent percentage percentual porcentagem porcentaje procent prozent prop "
    "proportion share anteil podil",
    "code": "id code cod codigo kod zip cep plz fips ibge insee",
    "label": "nr n° # index year years ano anos annee anno jahr rok",
    "frequency": "freq frequency frequencia frequencias frecuencia frequence haufigkeit cetnost "
    "count counts contagem pocet anzahl effectif qtd qtde quantidade",
    "size": "n f fi size total",
}
_KINDS = {
    word: {kind for kind, words in _WORDS.items() if word in words.split()}
    for word in " ".join(_WORDS.values()).split()
}
_WORD = re.compile(r"[^\W_]+°?|[%#]")


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower() if text.isascii() else folded(text.replace("º", "°")))


def hints(label: object) -> set[str]:
    """The kinds of row or column that any word of the label stands for."""
    words = _words(str(label))
    # A single letter is a word only when it stands alone.
    words = [word for word in words if len(word) > 1 or len(words) == 1 or not word.isalpha()]
    return {kind for word in words for kind in _KINDS.get(word, ())}


def is_called(label: object, kind: str) -> bool:
    """Whether the label says nothing else: "Grand total" does, and "Total agreement" does not."""
    words = [word for word in _words(str(label)) if word not in ("grand", "geral", "general")]
    return len(words) == 1 and kind in _KINDS.get(words[0], ())


def names_labels(name: object) -> bool:
    """Whether a column is called id, year or the like, and nothing else."""
    return is_called(name, "code") or is_called(name, "label")


def hinted(labels: Iterable[object]) -> dict[int, set[str]]:
    """The hints of the labels that have any, by position."""
    texts = list(map(str, labels))
    if not texts or _KINDS.keys().isdisjoint(_words(" ".join(set(texts)))):
        return {}
    return {position: kinds for position, text in enumerate(texts) if (kinds := hints(text))}
