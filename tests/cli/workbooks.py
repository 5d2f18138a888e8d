"""LibreOffice recalculates exported models, and must agree with `predict`. It reads the saved tables too."""

import csv
import io
import re
import subprocess
import zipfile
from pathlib import Path

from harness import assert_close, call, mixed_table, predict, run_tests, series_table, tests_in, train, write_table

STAND_IN = "12345.5"


def convert(books):
    profile = Path("profile").resolve().as_uri()
    subprocess.run(["soffice", f"-env:UserInstallation={profile}", "--headless", "--convert-to",
                    "csv:Text - txt - csv (StarCalc):44,34,76,1,,1033,false,false,false", "--outdir", "calculated", *books],
                   check=True, capture_output=True, timeout=500)


def read_converted(name):
    with open(f"calculated/{name}.csv", encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


def forget_results(book):
    """Without saved results the spreadsheet must calculate. A code for a missing value is typed in, too."""
    with zipfile.ZipFile(book) as source:
        parts = {name: source.read(name).decode() for name in source.namelist()}
    with zipfile.ZipFile(book, "w") as target:
        for name, text in parts.items():
            target.writestr(name, re.sub("</f><v>[^<]*</v>", "</f>", text).replace(f"<v>{STAND_IN}</v>", "<v>-200</v>"))


def coded_table(count=60, seed=1, reach=1, code=-200):
    return [["a", "b", "y"]] + [[code if i % 9 == 4 else i % 7 + seed, i % 5 * reach, i % 7 + 0.37 * i] for i in range(count)]


def rising_series(count=80, seed=1, reach=1):
    return [["level"]] + [[row[0] + 5 * i] for i, row in enumerate(series_table(count, seed, reach)[1:])]


def mixed(target):
    return lambda **options: mixed_table(target, **options)


MODELS = [
    (mixed("two classes"), "perceptron"),
    (mixed("classes"), "perceptron --rule binary --derive all"),
    (mixed("two classes"), "adaline"),
    (mixed("classes"), "madaline"),
    (mixed("classes"), "backprop --hidden 4,3 --activation relu --output softmax"),
    (mixed("two classes"), "backprop --activation logistic"),
    (mixed("quantities"), "backprop --activation bipolar --target 6,7"),
    (mixed("quantity"), "gmdh"),
    (mixed("classes"), "gmdh"),
    (coded_table, "backprop --activation tanh --missing -200"),
    (rising_series, "backprop --lags 4 --level remove"),
    (series_table, "gmdh --lags 3 --level keep"),
]


def assert_same_cells(got, expected):
    assert len(got) == len(expected), (got, expected)
    for one, other in zip(got, expected):
        if re.fullmatch(r"-?[\d.]+(e[-+]\d+)?", other):
            assert_close([one], [other], 1e-9)
        else:
            assert one == other, (got, expected)


def test_a_spreadsheet_agrees():
    answers = []
    for index, (make, options) in enumerate(MODELS):
        train(write_table("train.csv", make()), f"--epochs 30 --algorithm {options}")
        cases = make(seed=2, reach=3)
        answers.append(predict(write_table("cases.csv", cases)))
        write_table("cases.csv", [[STAND_IN if cell == -200 else cell for cell in row] for row in cases])
        call("export", "model.json", "cases.csv", "--format", "xlsx", "-o", f"{index}.xlsx")
        forget_results(f"{index}.xlsx")

    tables = {
        "trace": ["trace", "builtin:and", "--algorithm", "perceptron", "-o"],
        "rows": ["train", "builtin:penguins", "--algorithm", "adaline", "--predictions"],
        "answers": ["predict", "model.json", "cases.csv", "-o"],
        "forecast": ["predict", "model.json", "cases.csv", "--forecast", 5, "-o"],
    }
    for name, words in tables.items():
        call(*words, f"{name}.xlsx")
        call(*words, f"{name}.csv")
    convert(sorted(Path().glob("*.xlsx")))

    for index, expected in enumerate(answers):
        header, *rows = read_converted(index)
        end = header.index("")
        assert len(rows) == len(expected), MODELS[index]
        for row, cells in zip(rows, expected):
            assert_same_cells(row[end - len(cells) : end], cells)
    for name in tables:
        expected = list(csv.reader(io.StringIO(Path(f"{name}.csv").read_text(encoding="utf-8"))))
        for row, cells in zip(read_converted(name), expected, strict=True):
            assert_same_cells(row, cells)


def test_a_memory_is_refused():
    train("builtin:letters", "--algorithm hopfield")
    assert "C or Python" in call("export", "model.json", "-o", "model.xlsx", status=1).stderr
    assert not Path("model.xlsx").exists()


run_tests(tests_in(globals()))
