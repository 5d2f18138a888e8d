"""Every way in which a model leaves the program gives the answers of `predict`."""

import ctypes
import json
import math
import os
import re
import runpy
import shlex
import subprocess
from functools import partial
from pathlib import Path

import jsonschema
import manual_predictor
from harness import (
    ROOT,
    assert_close,
    call,
    mixed_table,
    pattern_table,
    predict,
    run_tests,
    series_table,
    tests_in,
    train,
    write_table,
)

TWO, MANY = partial(mixed_table, "two classes"), partial(mixed_table, "classes")
ONE_QUANTITY, TWO_QUANTITIES = partial(mixed_table, "quantity"), partial(mixed_table, "quantities")
DERIVED = "--derive all"

CASES = [
    (TWO, "perceptron --epochs 5"),
    (MANY, f"perceptron --epochs 5 {DERIVED}"),
    (TWO, "adaline"),
    (TWO_QUANTITIES, "adaline --target 6,7"),
    (series_table, "adaline --lags 3"),
    (TWO, "madaline --epochs 5"),
    (MANY, "madaline --epochs 2"),
    (MANY, "madaline --rule mrii --epochs 3"),
    (MANY, "madaline --rule mriii --epochs 5"),
    (TWO, "backprop --epochs 20 --hidden 4,3"),
    (TWO, "backprop --epochs 20 --activation bipolar --output linear"),
    (MANY, "backprop --epochs 20 --activation relu --output softmax"),
    (ONE_QUANTITY, f"backprop --epochs 20 --activation tanh {DERIVED}"),
    (TWO_QUANTITIES, "backprop --epochs 20 --target 6,7 --output tanh"),
    (TWO, "gmdh"),
    (MANY, "gmdh --layers 3"),
    (ONE_QUANTITY, f"gmdh {DERIVED}"),
    (TWO_QUANTITIES, "gmdh --hold off --layers 3 --target 6,7"),
    (series_table, "gmdh --lags 4"),
    (series_table, "gmdh --lags 1"),
    (series_table, "adaline --lags 1 --level remove"),
    (series_table, "backprop --epochs 20 --lags 4 --level remove --derive all"),
    (series_table, "gmdh --level remove"),
    (pattern_table, "hopfield"),
    (partial(pattern_table, count=2), "hopfield"),
    (pattern_table, "hamming"),
    (pattern_table, "tracing"),
]


def raw_rows(model, table):
    """Each row's values for the model's columns, from the first row that has all its lags."""
    pipeline, body = model["pipeline"], table[1:]
    return [
        [None if (cell := body[index - column.get("lag", 0)][column["position"]]) == "" else cell
         for column in pipeline["columns"]]
        for index in range(pipeline["lags"], len(body))
    ]


def c_function(model):
    call("export", "model.json", "-o", "model.c")
    flags = "-std=c99 -pedantic -Wall -Wextra -Wshadow -Wmissing-prototypes -Werror -shared -fPIC"
    subprocess.run([*shlex.split(os.environ.get("CC", "cc")), *flags.split(), "model.c", "-o", "model.so", "-lm"],
                   check=True)
    function = ctypes.CDLL(os.path.abspath("model.so")).predict
    function.restype = ctypes.c_char_p
    pipeline = model["pipeline"]
    n_classes = len(pipeline["classes"] or [])
    n_outputs = 1 if n_classes == 2 else n_classes or len(pipeline["targets"])

    def answer(row):
        cells = list(zip(pipeline["columns"], row))
        numbers = [math.nan if cell is None else cell for column, cell in cells if "categories" not in column]
        texts = [cell and cell.encode() for column, cell in cells if "categories" in column]
        outputs = (ctypes.c_double * n_outputs)()
        label = function((ctypes.c_double * len(numbers))(*numbers), (ctypes.c_char_p * len(texts))(*texts), outputs)
        return label and label.decode(), list(outputs)

    return answer


def python_function(model):
    call("export", "model.json", "--format", "python", "-o", "model.py")
    module = runpy.run_path("model.py")

    def answer(row):
        prediction, outputs = module["predict_with_outputs"](row)
        assert module["predict"](dict(zip(module["COLUMNS"], row))) == prediction
        if model["pipeline"]["classes"] is None:
            assert prediction == (outputs if len(outputs) > 1 else outputs[0])
        return prediction if model["pipeline"]["classes"] else None, outputs

    return answer


QUOTED = r'"(?:[^"\\]|\\.)*"'
FUNCTIONS = {"exp": math.exp, "sin": math.sin, "tanh": math.tanh, "min": min, "max": max}


def to_python(expression, parameters=()):
    def translate(match):
        token = match[0]
        if token.startswith("score(") or token[0].isalpha() and token not in parameters:
            return f"own[{token!r}]" if token.startswith("score(") or re.fullmatch(OWN, token) else f"column[{token!r}]"
        if token.startswith("= "):
            return "=" + token
        return f"column[{token}]" if token[0] == '"' else {"[": "(", "]": ")", "^": "**"}.get(token, token)

    return re.sub(rf"score\({QUOTED}\)|= {QUOTED}|{QUOTED}|[\d.]+(?:e[-+]\d+)?|\w+|\S", translate, expression)


OWN = r"L|([hnsuyz]|[A-Z]+)\d[\d_]*|exp|sin|tanh|min|max|clamp|sign|band|relu|logistic|bipolar"


def formula_outputs(model, names):
    """Works through the text of the formula as a reader would."""
    text = call("export", "model.json", "--format", "formula").stdout.replace("\n    ", " ")
    lines = [re.fullmatch(rf"((?:{QUOTED}|[^\"=:])+) ([=:]) (.*)", line).groups()
             for line in text.splitlines() if line and not line.startswith("#")]
    pipeline = model["pipeline"]

    def answer(row):
        scope = {"own": dict(FUNCTIONS), "column": dict(zip(names, row))}
        steps = []
        for left, sign, right in lines:
            name = json.loads(left) if left[0] == '"' else left
            if function := re.fullmatch(r"(\w+)\((v.*)\)", left):
                body = to_python(right, function[2].split(", "))
                scope["own"][function[1]] = eval(f"lambda {function[2]}: {body}", scope)
            elif sign == "=":
                steps.append(f"{to_python(left)} = {to_python(right)}")
            elif scope["column"].get(name, 0) is None:
                scope["column"][name] = float(right)
        exec("\n".join(steps), scope)  # noqa: S102
        if pipeline["classes"] is None:
            return [scope["column"][target["name"]] for target in pipeline["targets"]]
        return [value for name, value in scope["own"].items() if name.startswith("score(")]

    return answer


def run_pdflatex():
    done = subprocess.run(["pdflatex", "-halt-on-error", "-interaction=batchmode", "-no-shell-escape", "model.tex"],
                          capture_output=True, check=False)
    assert done.returncode == 0, Path("model.log").read_text(errors="replace")[-1500:]


def check(make_table, options):
    model = train(write_table("train.csv", make_table()), "--algorithm " + options)
    jsonschema.validate(model, json.loads((ROOT / "data/model.schema.json").read_text()))

    # New rows, reaching beyond the training range.
    table = make_table(count=40, seed=2, reach=1.5) + make_table()[1:4]
    lines = predict(write_table("new.csv", table))[model["pipeline"]["lags"] :]
    rows = raw_rows(model, table)
    classifies = model["pipeline"]["classes"] is not None
    assert len(lines) == len(rows)

    for function in (c_function(model), python_function(model), partial(manual_predictor.predict, model)):
        for row, line in zip(rows, lines):
            label, outputs = function(row)
            assert label == (line[0] if classifies else None), (function, row, label, line)
            assert_close(outputs, line[classifies:])

    if model["network"] in ("layered", "polynomial"):
        formula = formula_outputs(model, runpy.run_path("model.py")["COLUMNS"])
        for row, line in zip(rows, lines):
            assert_close(formula(row), line[classifies:], 1e-7)
    call("export", "model.json", "-o", "model.tex")
    run_pdflatex()


def manual_example(model, row):
    page = (ROOT / "docs/model-file.md").read_text(encoding="utf-8")
    example = {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], example)  # noqa: S102
    return example["predict"](model, row)


def test_the_example_in_the_manual_predicts():
    model = train("builtin:iris", "--algorithm backprop --epochs 50")
    rows = [[5.1, 3.5, 1.4, 0.2], [6.0, 2.7, 4.2, 1.3], [6.9, 3.1, 5.9, 2.2]]
    assert [manual_example(model, row) for row in rows] == [line[0] for line in predict(write_table("a.csv", rows))]


def test_the_example_in_the_manual_follows_a_series():
    table = series_table()
    model = train(write_table("train.csv", table), "--algorithm backprop --epochs 20 --level remove")
    answers = [manual_example(model, row) for row in raw_rows(model, table)]
    assert_close(answers, [line[0] for line in predict("train.csv")[model["pipeline"]["lags"] :]])


def test_exports_agree_on_a_series_with_no_past():
    model = train(write_table("train.csv", series_table()), "--algorithm adaline --lags 3 --level remove")
    lines = predict(write_table("new.csv", [["level"], [61], [58], [52]]))
    for function in (c_function(model), python_function(model), partial(manual_predictor.predict, model)):
        for row, line in zip([[None, None, None], [61, None, None], [58, 61, None]], lines):
            assert_close(function(row)[1], line)


def test_latex_compiles_without_cyrillic_fonts():
    train(write_table("train.csv", ONE_QUANTITY()), "--algorithm adaline")
    text = call("export", "model.json", "--format", "latex").stdout
    Path("model.tex").write_text(text.replace("t2aenc.def", "absent.def"), encoding="utf-8")
    run_pdflatex()


def check_extreme(x_unit, y_unit):
    rows = [[a * x_unit, b * x_unit, (1 + 2 * a * b) * y_unit] for a in range(1, 5) for b in range(1, 6)]
    model = train(write_table("law.csv", [["a", "b", "y"], *rows]), "--algorithm gmdh --task regression")
    row = [2.5 * x_unit, 3 * x_unit]
    answers = formula_outputs(model, "ab")(row) + c_function(model)(row)[1] + python_function(model)(row)[1]
    assert_close([answer / y_unit for answer in answers], [16] * 3, 1e-6)


def test_an_exact_law_comes_out_plain():
    rows = [["a", "b", "y"]] + [[a, b, 1 + 2 * a * b] for a in range(1, 5) for b in range(1, 6)]
    train(write_table("law.csv", rows), "--algorithm gmdh --task regression")
    assert "A1 = 1 + 2 * a * b\ny = A1\n" in call("export", "model.json", "--format", "formula").stdout


if __name__ == "__main__":
    run_tests([(f"case {n}: {options}", partial(check, table, options)) for n, (table, options) in enumerate(CASES)]
              + [(f"a law in units of {units}", partial(check_extreme, *units))
                 for units in ((1e-300, 1e-300), (1e300, 1e300), (1e-300, 1e300), (1e-300, 1))]
              + tests_in(globals()))
