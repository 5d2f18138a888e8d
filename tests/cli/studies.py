"""A study's runs are those of train, on any number of threads."""

import json
import random

from harness import call, run_tests, tests_in, write_table


def runs(*words, threads):
    return json.loads(call("study", *words, "--json", env={"CHALKNET_THREADS": str(threads)}).stdout)["runs"]


def test_each_run_has_the_summary_of_train():
    words = ("builtin:iris", "--vary", "algorithm=adaline;gmdh", "--seeds", 2, "--folds", 2)
    listed = runs(*words, threads=3)
    assert len(listed) == 8 and listed == runs(*words, threads=1)
    for run in listed:
        options = ("--algorithm", run.pop("varied")["algorithm"], "--seed", run.pop("seed"), "--fold", run.pop("fold"))
        assert run == json.loads(call("train", "builtin:iris", *options, "--folds", 2, "--json").stdout)


def test_an_option_that_the_study_overrules_is_named():
    done = call("study", "builtin:and", "--algorithm", "perceptron", "--seed", 3, "--rate", 2, "--vary", "rate=0.5;1")
    assert "--seed" in done.stderr and "--rate" in done.stderr


def test_a_best_that_only_matches_the_baseline_is_called_so():
    draw = random.Random(1)
    data = write_table("rare.csv", [["x", "spill"]] + [[draw.random(), "no" if i % 20 else "yes"] for i in range(200)])
    assert "no better than" in call("study", data, "--algorithm", "adaline", "--folds", 5).stdout


def test_a_rare_class_is_judged_by_balanced_accuracy():
    draw = random.Random(1)
    rows = [[draw.gauss(0, 1), "no"] if i % 25 else [draw.gauss(1.5, 1), "yes"] for i in range(500)]
    data = write_table("spills.csv", [["x", "spill"], *rows])
    said = call("study", data, "--algorithm", "adaline", "--vary", "balance=off;on", "--folds", 5).stdout
    said = " ".join(said.split())
    assert " On. Balanced accuracy on test rows" in said and "a class is rare" in said
    assert "no better than" not in said


def test_close_fits_of_a_formula_are_told_apart():
    said = call("study", "formula:2*x + 0.02*x^2", "--algorithm", "adaline", "--seeds", 2).stdout
    assert "on test rows: 0.9999" in said


if __name__ == "__main__":
    run_tests(tests_in(globals()))
