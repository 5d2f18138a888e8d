"""Models that earlier versions saved still give the same predictions. Add to tests/cli/saved; never change it."""

import csv
from functools import partial
from pathlib import Path

from harness import assert_close, predict, read_json, run_tests

SAVED = Path(__file__).resolve().parent / "saved"


def check(model):
    """NAME-DATA.json, applied to DATA.csv, gives NAME-DATA.expected.csv."""
    with open(model.with_suffix(".expected.csv"), encoding="utf-8", newline="") as file:
        expected = list(csv.reader(file))[1:]
    got = predict(model.with_name(model.stem.split("-")[1] + ".csv"), model=model)
    labels = int(read_json(model)["pipeline"]["classes"] is not None)
    assert len(got) == len(expected) > 0
    for line, wanted in zip(got, expected):
        assert line[:labels] == wanted[:labels], (line, wanted)
        assert_close(line[labels:], wanted[labels:])


if __name__ == "__main__":
    run_tests([(str(model.relative_to(SAVED)), partial(check, model)) for model in sorted(SAVED.glob("*/*.json"))])
