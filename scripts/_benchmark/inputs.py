"""The same answers in other containers than pandas' frame."""

from _benchmark import contenders as c
from _benchmark import data
from _benchmark.races import Race


def text_answers():
    return (data.answers(500_000, 10, text=True),)


def from_numpy_strings(frame):
    return c.multiple(frame.to_numpy(str))


RACES = (
    Race(
        "multiple_correspondence of numpy strings, 500,000 × 10",
        text_answers,
        from_numpy_strings,
        {},
        (("ours, of a frame", c.multiple),),
    ),
)
