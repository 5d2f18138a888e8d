"""A cut, edited or foreign model file is refused with the field's name."""

import json
from functools import partial
from pathlib import Path

from harness import call, mixed_table, pattern_table, run_tests, tests_in, train, write_table

REMOVED = object()
LAYERED = "--algorithm backprop --epochs 1 --hidden 2 --derive squares"
POLYNOMIAL = "--algorithm gmdh --layers 2 --stop never"

EDITS = {
    LAYERED: [
        ("format", "onnx"),
        ("version", 3),
        ("version", "1"),
        ("algorithm", "transformer"),
        ("network", "polynomial"),
        ("epochs", 1e300),
        ("stop", "bored"),
        ("settings.rate", "fast"),
        ("scores.train.mse", "low"),
        ("pipeline", REMOVED),
        ("pipeline.classes", ["same", "same", "other"]),
        ("pipeline.lags", 1e9),
        ("pipeline.relative", True),
        ("pipeline.columns[0].fill", None),
        ("pipeline.columns[0].position", 6),
        ("pipeline.columns[0].lag", 1),
        ("pipeline.inputs[0].column", -1),
        ("pipeline.inputs[0].kind", "category"),
        ("pipeline.inputs[0].scale", 0),
        ("pipeline.inputs[3].category", 3),
        ("pipeline.inputs[7].of", 7),
        ("low_target", 0.5),
        ("groups", 2),
        ("layers", []),
        ("layers[0]", 7),
        ("layers[0].activation", "swish"),
        ("layers[0].biases", [0]),
        ("layers[0].weights[1]", [1, 2]),
        ("layers[0].weights[1][0]", "0.5"),
        ("layers[1].weights", [[0, 0]]),
    ],
    POLYNOMIAL: [
        ("layers[0].output", 1),
        ("layers[0].neurons", []),
        ("layers[0].neurons[0].name", "*/"),
        ("layers[0].neurons[0].coefficients", [1, 2, 3]),
        ("layers[0].neurons[0].inputs[0].input", 99),
        ("layers[0].neurons[0].inputs[0].neuron", "A2"),
        ("layers[1].neurons[0].inputs[0].neuron", "A2"),
        ("layers[1].neurons[0].inputs[0].high", -1e9),
    ],
}


def assert_refused(content, *words):
    Path("bad.json").write_bytes(content if isinstance(content, bytes) else content.encode())
    done = call("export", "bad.json", "--format", "c", "-o", "out.c", status=1)
    assert all(word in done.stderr for word in ("bad.json", *words)), done.stderr
    assert not Path("out.c").exists()


def edited(model, path, value):
    model = holder = json.loads(json.dumps(model))
    *steps, last = [int(s) if s.isdigit() else s for s in path.replace("]", "").replace("[", ".").split(".")]
    for step in steps:
        holder = holder[step]
    if value is REMOVED:
        del holder[last]
    else:
        holder[last] = value
    return json.dumps(model)


def check_edits(options):
    model = train(write_table("data.csv", mixed_table("classes")), options)
    for path, value in EDITS[options]:
        assert_refused(edited(model, path, value), f"field {path}:")


def saved_text():
    train("builtin:xor", "--algorithm backprop --epochs 1")
    return Path("model.json").read_text(encoding="utf-8")


def test_a_cut_file_says_so():
    text = saved_text().rstrip()
    for length in range(1, len(text), len(text) // 25):
        assert_refused(text[:length], "ends too early")


def test_what_is_not_one_json_object_is_refused():
    text = saved_text()
    assert_refused("", "empty")
    assert_refused("a,b\n1,2\n", "not a JSON file")
    assert_refused(text + "{}", f"line {text.count(chr(10)) + 1}")
    assert_refused(text.replace('"version": 1,', '"version": 1'), "line 4")
    assert_refused(text.replace("backprop", "back\\u0000prop", 1), "line 4")
    assert_refused(text.encode().replace(b"backprop", b"back\xffprop", 1), "UTF-8")
    assert_refused('{"a":' + "[" * 100000 + "]" * 100000 + "}", "limit")


def test_a_repeated_or_endless_number_is_refused():
    text = saved_text()
    assert_refused(text.replace('"epochs": 1,', '"epochs": 1, "epochs": 2,'), "field epochs:", "twice")
    assert_refused(text.replace('"threshold": 0', '"threshold": 1e999'), "field threshold:")


def test_huge_sizes_are_refused_before_memory_is_taken():
    wide = {"activation": "linear", "weights": [[]] * 100000, "biases": []}
    model = json.loads(saved_text())
    assert_refused(json.dumps({**model, "layers": [wide, wide, model["layers"][-1]]}), "layers[1].weights", "limit")


def test_a_memory_must_agree_with_its_patterns():
    model = train(write_table("data.csv", pattern_table()), "--algorithm hopfield")
    assert_refused(edited(model, "layers[0].weights[0][1]", 99), "layers[0].weights")


def test_a_byte_order_mark_and_unknown_fields_are_accepted():
    Path("marked.json").write_text("\ufeff" + saved_text().replace("{", '{"comment": "mine",', 1), encoding="utf-8")
    assert call("predict", "marked.json", "builtin:xor").stdout == call("predict", "model.json", "builtin:xor").stdout


if __name__ == "__main__":
    run_tests([(f"edits of {options}", partial(check_edits, options)) for options in EDITS] + tests_in(globals()))
