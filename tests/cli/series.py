"""A series trains with no options, is scored in its own units, and is forecast with dates and a band."""

import csv
import io
import json
import math
import random
import statistics

from harness import assert_close, call, predict, run_tests, tests_in, train, write_table


def months(values):
    return [["month", "sales"]] + [[f"{2000 + i // 12}-{i % 12 + 1:02}", value] for i, value in enumerate(values)]


def growing(count=160):
    draw = random.Random(1)
    return [round(100 + 3 * t + 25 * math.sin(t * math.pi / 6) + draw.gauss(0, 2), 2) for t in range(count)]


def forecast(data, steps):
    return list(csv.DictReader(io.StringIO(call("predict", "model.json", data, "--forecast", steps).stdout)))


def test_every_learner_follows_a_trend_and_is_scored_in_real_units():
    values = growing()
    data = write_table("sales.csv", months(values))
    for algorithm in ("adaline", "backprop", "gmdh"):
        summary = json.loads(call("train", data, "--algorithm", algorithm, "-o", "model.json", "--json").stdout)
        held = summary["test"]["rows"]
        truth = values[-held:]
        errors = [float(line[0]) - value for line, value in zip(predict(data)[-held:], truth)]
        squared = statistics.fmean(error**2 for error in errors)
        expected = {
            "rmse": math.sqrt(squared),
            "mae": statistics.fmean(map(abs, errors)),
            "r2": 1 - squared / statistics.pvariance(truth),
            "naive_rmse": math.dist(truth, values[-held - 1 : -1]) / math.sqrt(held),
        }
        assert_close([summary["test"][key] for key in expected], list(expected.values()), 1e-9)
        assert expected["rmse"] < expected["naive_rmse"] / 2, (algorithm, expected)


def test_only_a_series_has_a_naive_score_and_only_a_relative_one_needs_version_2():
    values = growing()
    data = write_table("sales.csv", months(values))
    assert train(data, "--algorithm adaline")["version"] == 2
    model = train(data, "--algorithm adaline --level keep --test 0 --lags 1")
    assert model["version"] == 1
    assert_close([model["scores"]["train"]["naive_rmse"]], [math.dist(values[1:], values[:-1]) / math.sqrt(159)], 1e-9)
    assert "naive_rmse" not in train("builtin:concrete", "--algorithm adaline --epochs 1")["scores"]["train"]


def test_a_forecast_has_dates_and_runs_forwards_whatever_the_order_of_the_file():
    values = growing(172)
    table = months(values[:160])
    train(write_table("sales.csv", table), "--algorithm adaline")
    rows = forecast("sales.csv", 12)
    assert list(rows[0]) == ["sales", "date", "band_low", "band_high", "naive", "step"]
    assert [row["date"] for row in rows] == [line[0] for line in months(values)[161:]]
    assert {float(row["naive"]) for row in rows} == {values[159]}
    assert all(abs(float(row["sales"]) - value) < 12 for row, value in zip(rows, values[160:]))
    assert forecast(write_table("reversed.csv", table[:1] + table[:0:-1]), 12) == rows


def test_the_band_of_a_random_walk_grows_as_the_root_of_the_horizon():
    draw, values = random.Random(2), [0]
    while len(values) < 2000:
        values.append(round(values[-1] + draw.gauss(0, 1), 3))
    train(write_table("walk.csv", [["price"]] + [[value] for value in values]), "--algorithm gmdh")
    for row in forecast("walk.csv", 25):
        reach = (float(row["band_high"]) - float(row["band_low"])) / 2
        assert 0.85 < reach / (1.96 * math.sqrt(int(row["step"]))) < 1.15, row


def test_there_is_no_band_without_unseen_rows():
    train(write_table("sales.csv", months(growing())), "--algorithm adaline --test 0")
    assert forecast("sales.csv", 1)[0]["band_low"] == ""
    assert "no band" in call("predict", "model.json", "sales.csv", "--forecast", 1).stderr


def test_a_skipped_date_is_the_same_as_an_empty_cell():
    table = months(growing())
    empty = write_table("empty.csv", table[:155] + [[table[155][0], ""]] + table[156:])
    skipped = write_table("skipped.csv", table[:155] + table[156:])
    assert train(empty, "--algorithm gmdh")["layers"] == train(skipped, "--algorithm gmdh")["layers"]
    assert forecast(empty, 3) == forecast(skipped, 3)
    assert predict(empty)[-5:] == predict(skipped)[-5:]


def test_training_goes_on_with_the_lags_and_the_level_of_the_model():
    data = write_table("sales.csv", months(growing()))
    first = train(data, "--algorithm adaline --lags 3 --level keep")
    again = train(data, "--algorithm adaline --weights model.json --epochs 0")
    assert (again["pipeline"], again["layers"]) == (first["pipeline"], first["layers"])


def test_a_straight_line_is_continued():
    data = write_table("line.csv", [["y"]] + [[round(20 + t / 10, 1)] for t in range(50)])
    for algorithm in ("adaline", "backprop", "gmdh"):
        train(data, "--algorithm " + algorithm)
        assert_close([row["y"] for row in forecast(data, 5)], [25, 25.1, 25.2, 25.3, 25.4], 1e-3)


def test_a_series_of_classes_is_forecast():
    data = write_table("lights.csv", months(["red", "green", "amber"] * 8))
    train(data, "--algorithm perceptron --lags 1")
    assert [(row["sales"], row["naive"], row["date"]) for row in forecast(data, 2)] == [
        ("red", "amber", "2002-01"),
        ("green", "amber", "2002-02"),
    ]


if __name__ == "__main__":
    run_tests(tests_in(globals()))
