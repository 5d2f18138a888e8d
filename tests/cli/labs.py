"""What lab assignments prescribe: formulas, a spread, a test file, the 0/1 Perceptron and full predictions."""

import csv
import io
import json
import math
from pathlib import Path

from harness import assert_close, call, mixed_table, run_tests, series_table, tests_in, train, write_table


def rows_of(data, *options, env=None):
    call("train", data, "--algorithm", "adaline", "--epochs", 0, "--predictions", "rows.csv", *options, env=env)
    with open("rows.csv", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_formulas_give_their_values():
    for text, function in {
        "sin(x)*exp(-x)": lambda x: math.sin(x) * math.exp(-x),
        "f(x) = 0,5·x² − π": lambda x: 0.5 * x * x - math.pi,
        "-x^2 + 1e-1*e**x": lambda x: -x * x + 0.1 * math.e**x,
        "max(0,x) + ln (x + 2)": lambda x: max(0, x) + math.log(x + 2),
        "MAX(0,5; x) + x/3": lambda x: max(0.5, x) + x / 3,
        "x + (not x < 1)": lambda x: x + (x >= 1),
    }.items():
        rows = rows_of("formula:" + text, "--range", "-1..pi", "--points", 50)
        places = [-1 + (math.pi + 1) * i / 49 for i in range(50)]
        assert_close([row["x"] for row in rows], places)
        assert_close([row["actual"] for row in rows], [function(x) for x in places])


def test_boolean_formulas_give_truth_tables():
    for text, function in {
        "(a or b) and e": lambda a, b, e: (a or b) and e,
        "not a and b or e": lambda a, b, e: not a and b or e,
        "a xor b and ¬e": lambda a, b, e: a != (b and not e),
        "!(a nand b) | (b nor e)": lambda a, b, e: a and b or not (b or e),
    }.items():
        rows = [[row[name] == "1" for name in ("a", "b", "e", "actual")] for row in rows_of("formula:" + text)]
        assert len({tuple(row[:3]) for row in rows}) == len(rows) == 8
        assert all(function(*row[:3]) == row[3] for row in rows), text


def test_ranges_noise_and_holes():
    rows = rows_of("formula:рост + y", "--range", "0..1; 5..6", "--noise", 0.5, "--points", 2000)
    assert all(0 <= float(row["y"]) <= 1 and 5 <= float(row["рост"]) <= 6 for row in rows)
    misses = [float(row["actual"]) - float(row["y"]) - float(row["рост"]) for row in rows]
    assert 0.45 < math.sqrt(sum(miss * miss for miss in misses) / 2000) < 0.55
    assert len(rows_of("formula:sqrt(x)", "--points", 100)) == 50
    call("train", "formula:x", "--algorithm", "adaline", "--range", "2..1", status=2)


def test_mistakes_are_pointed_at():
    for marked in ["2▸x", "sin(x▸", "x + ▸* 2", "x + ▸foo(x)", "sin ▸x", "x▸)", "x −▸", "x ▸$ 2", "0▸,5*max(x,1)",
                   "a ▸b", "x*▸not x", "▸and a", "(x+1)▸(x-1)", "▸x(x+1)"]:
        message = call("inspect", "formula:" + marked.replace("▸", ""), status=1).stderr
        assert marked in message, (marked, message)


def test_spread_bounds_the_first_weights():
    for algorithm in ["perceptron", "adaline", "madaline", "backprop"]:
        layer = train("builtin:wine", f"--algorithm {algorithm} --spread 3 --epochs 0")["layers"][0]
        weights = [weight for row in layer["weights"] for weight in row]
        assert -3 <= min(weights) < -2 and 2 < max(weights) <= 3, algorithm


def test_binary_perceptron_follows_its_rule():
    weights = [0, 0, 0]
    for _ in range(3):
        for inputs in [(1, 1, 1), (1, 0, 1), (0, 1, 1), (0, 0, 1)]:
            delta = inputs[0] * inputs[1] - (sum(w * x for w, x in zip(weights, inputs)) >= 0)
            weights = [w + 0.5 * delta * x for w, x in zip(weights, inputs)]
    options = "--algorithm perceptron --rule binary --coding binary --rate 0.5 --epochs 3 --stop never"
    layer = train("builtin:and", options)["layers"][0]
    assert layer["activation"] == "step" and layer["weights"][0] + layer["biases"] == weights
    assert "step(v) = [v >= 0]" in call("export", "model.json", "--format", "formula").stdout
    trace = list(csv.DictReader(io.StringIO(call("trace", "builtin:and", *options.split()).stdout)))
    assert {row["t"] for row in trace} == {row["y"] for row in trace} == {"0", "1"}


def test_a_test_file_never_reaches_the_network():
    for table in [mixed_table("classes", 120), mixed_table("quantity", 120), series_table(120)]:
        options = "--algorithm backprop --epochs 20" + (" --lags 3" if len(table[0]) == 1 else "")
        write_table("train.csv", table[:81])
        write_table("test.csv", [row[::-1] for row in table[:1] + table[81:]])
        alone = train("train.csv", options + " --test 0")
        tested = train("train.csv", options + " --test-file test.csv --predictions rows.csv")
        assert tested["layers"] == alone["layers"]
        with open("rows.csv", encoding="utf-8", newline="") as file:
            rows = [row for row in csv.DictReader(file) if row["split"] == "test"]
        assert [int(row["row"]) for row in rows] == list(range(1, 41))
        assert [row["actual"] for row in rows] == [str(row[-1]).removesuffix(".0") for row in table[81:]]


def test_a_test_file_is_checked_and_spared():
    write_table("train.csv", [["a", "b", "y"], [1, 2, "p"], [2, 1, "q"], [3, 5, "p"], [5, 3, "q"]])
    words = ["train", "train.csv", "--algorithm", "perceptron", "--test-file", "test.csv"]
    write_table("test.csv", [["a", "y"], [1, "p"], [2, "q"]])
    assert "“b”" in call(*words, status=1).stderr
    write_table("test.csv", [["a", "b", "y"], [1, 4, "p"], [2, 0, "q"]])
    assert json.loads(call(*words, "--json").stdout)["test"]["rows"] == 2
    call(*words, "--predictions", "test.csv", status=2)
    assert Path("test.csv").read_text(encoding="utf-8").startswith("a,b,y")


run_tests(tests_in(globals()))
