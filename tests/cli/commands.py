"""The command line as its users meet it."""

import json
import math
import os
import pty
import resource
from pathlib import Path

from harness import (
    assert_close,
    call,
    mixed_table,
    needs_posix,
    predict,
    read_json,
    run_tests,
    tests_in,
    train,
    write_table,
)

AND = [["x1", "x2", "t"], [1, 1, 1], [1, 0, -1], [0, 1, -1], [0, 0, -1]]
LINE = [["x", "y"], [1, 2], [2, 4], [3, 6], [4, 8]]


def start_from(weights, bias):
    Path("start.json").write_text(json.dumps({"layers": [{"weights": [weights], "biases": [bias]}]}))
    return "--algorithm adaline --task regression --scale none --epochs 0 --weights start.json"


def test_help_names_every_command_and_option():
    overview = call("--help").stdout
    for command in ("list", "inspect", "train", "predict", "export"):
        assert f"chalknet-cli {command}" in overview
        assert command in call(command, "--help").stdout
    options = call("train", "--help").stdout
    assert all(f"--{name}" in options for name in ("encoding", "target", "seed", "theta", "rule", "survivors"))
    assert call("--version").stdout.startswith("chalknet-cli 0")


def test_every_listed_data_set_can_be_inspected():
    names = [word for word in call("list").stdout.split() if word.startswith("builtin:")]
    assert "builtin:iris" in names
    for name in names:
        assert json.loads(call("inspect", name, "--json").stdout)["rows"] > 0


def test_bad_usage_exits_with_2_and_says_why():
    for words, clue in [
        ("", "train"),
        ("dance", "dance"),
        ("train", "DATA"),
        ("train builtin:and", "--algorithm"),
        ("train builtin:and --algorithm svm", "perceptron"),
        ("train builtin:and --algorithm adaline --colour red", "--colour"),
        ("train builtin:and --algorithm adaline --rate", "--rate"),
        ("train builtin:and --algorithm adaline --rate 0,5", "decimal point: 0.5"),
        ("train builtin:and --algorithm adaline --survivors 3", "gmdh"),
        ("train builtin:and --algorithm gmdh --order sideways", "listed"),
        ("export model.json", "latex"),
        ("predict model.json builtin:and --forecast 0", "--forecast"),
    ]:
        done = call(*words.split(), status=2)
        assert clue in done.stderr and not done.stdout, (words, done.stderr)


def test_common_options_pass_with_every_algorithm():
    options = "--algorithm gmdh --seed 2 --stop auto --epochs 5 --order listed"
    done = call("train", "builtin:xor", *options.split())
    assert "--epochs has no effect" in done.stderr


def test_inspect_describes_the_columns():
    data = write_table("a.csv", [["id", "size", "kind"], [1, 2.5, "a"], [2, "", "b"], [3, 3.5, "a"], [4, 6, "b"]])
    report = json.loads(call("inspect", data, "--json").stdout)
    assert (report["rows"], report["task"], report["classes"]) == (4, "classification", ["a", "b"])
    assert [column["role"] for column in report["columns"]] == ["ignored", "input", "target"]
    assert (report["columns"][1]["missing"], report["columns"][1]["mean"]) == (1, 4)
    assert report["columns"][0]["reason"] in call("inspect", data).stdout


def test_train_summarises_the_textbook_perceptron():
    done = call("train", write_table("and.csv", AND), "--algorithm", "perceptron", "--json", "-o", "model.json")
    summary = json.loads(done.stdout)
    assert (summary["epochs"], summary["stop"], summary["test"]) == (10, "converged", None)
    assert summary["train"]["accuracy"] == 1
    assert read_json("model.json")["layers"][0]["weights"] == [[2, 3]]


def test_adaline_is_compared_with_least_squares():
    assert "least squares" in call("train", "builtin:or", "--algorithm", "adaline").stdout.lower()


def test_divergence_exits_with_3_and_writes_nothing():
    options = "--algorithm adaline --task regression --scale none --rate 1 -o model.json"
    assert "rate" in call("train", write_table("line.csv", LINE), *options.split(), status=3).stderr
    assert not Path("model.json").exists()


def test_a_saved_model_gives_first_weights():
    first = train("builtin:iris", "--algorithm backprop --epochs 3 --stop never", "first.json")
    again = train("builtin:iris", "--algorithm backprop --epochs 0 --stop never --weights first.json")
    assert again["layers"] == first["layers"]


def test_a_saved_model_keeps_its_scaling_on_other_rows():
    table = mixed_table("quantity")
    train(write_table("old.csv", table), "--algorithm backprop --epochs 3 --stop never", "first.json")
    other = [[row[1], row[0], *row[2:]] for row in mixed_table("quantity", seed=2, reach=3)]
    again = train(write_table("new.csv", other), "--algorithm backprop --epochs 0 --stop never --weights first.json")
    assert predict("new.csv") == predict("new.csv", model="first.json")
    assert again["scores"]["test"]["rows"] == 18


def test_predictions_have_every_digit():
    train(write_table("line.csv", LINE), start_from([0.1 + 0.2], 1e-9))
    lines = predict(write_table("new.csv", [["x"], [1], [-4]]))
    assert [float(cell) for (cell,) in lines] == [x * (0.1 + 0.2) + 1e-9 for x in (1, -4)]


def test_an_overflow_is_an_empty_cell_on_a_line_of_its_own():
    train(write_table("line.csv", LINE), start_from([1e10], 0))
    assert predict(write_table("new.csv", [["x"], [1e300], [1]])) == [[""], ["10000000000"]]


def test_rows_keep_their_order_on_any_number_of_threads():
    train(write_table("line.csv", LINE), start_from([2], 1))
    data = write_table("new.csv", [["x"]] + [[x] for x in range(30001)])
    for threads in "1", "3":
        lines = call("predict", "model.json", data, env={"CHALKNET_THREADS": threads}).stdout.split()
        assert lines == ["y"] + [str(2 * x + 1) for x in range(30001)]
    call("predict", "model.json", data, "-o", "out.csv")
    assert Path("out.csv").read_text().split() == lines


def test_a_forecast_continues_the_series():
    wave = [[10 + math.sin(t / 2)] for t in range(70)]
    data = write_table("wave.csv", [["level"]] + wave[:60])
    train(data, "--algorithm gmdh --lags 2")
    lines = predict(data, "--forecast", 10)
    assert_close([line[0] for line in lines], [row[0] for row in wave[60:]], 1e-7)
    assert [line[-1] for line in lines] == [str(step) for step in range(1, 11)]

    train("builtin:and", "--algorithm adaline")
    assert "--lags" in call("predict", "model.json", "builtin:and", "--forecast", 1, status=2).stderr


@needs_posix
def test_other_alphabets_work_in_the_c_locale():
    data = write_table("данные.csv", [["třída", "рост"], ["жен", 1], ["муж", 2]])
    plain = {"LC_ALL": "C"}
    done = call("train", data, "--algorithm", "perceptron", "--target", "třída", "-o", "модель.json", env=plain)
    assert "модель.json" in done.stdout
    assert call("predict", "модель.json", data, env=plain).stdout.startswith("třída,score:муж\nжен,")
    assert "výška" in call("inspect", data, "--target", "výška", env=plain, status=2).stderr


def test_a_name_cannot_steer_the_terminal():
    data = write_table("a.csv", [["\x1b[2Jx", "t"], [0, "a\x1b[2J"], [1, "b"]])
    assert "\x1b" not in call("inspect", data).stdout


@needs_posix
def test_a_failed_save_leaves_the_old_file_whole():
    Path("model.json").write_text("old")
    done = call("train", "builtin:iris", "--algorithm", "adaline", "-o", "model.json", status=1,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
    assert "unchanged" in done.stderr
    assert Path("model.json").read_text() == "old" and os.listdir() == ["model.json"]
    assert "nowhere" in call("train", "builtin:and", "--algorithm", "adaline", "-o", "nowhere/m.json", status=1).stderr


def test_a_full_standard_output_is_reported():
    train("builtin:and", "--algorithm adaline")
    with open("/dev/full", "w") as full:
        assert "No space" in call("predict", "model.json", "builtin:and", status=1, stdout=full).stderr


@needs_posix
def test_a_terminal_gets_the_same_summary_as_a_pipe():
    words = ("train", "builtin:iris", "--algorithm", "backprop", "--epochs", 20, "--json")
    screen, terminal = pty.openpty()
    shown = call(*words, stderr=terminal).stdout
    assert os.read(screen, 4096).endswith(b"\r\x1b[K")
    assert shown == call(*words).stdout


if __name__ == "__main__":
    run_tests(tests_in(globals()))
