"""Runs chalknet-cli for the tests, makes their data, and reports in TAP."""

import csv
import io
import json
import math
import os
import random
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CLI = os.path.abspath(os.environ["CHALKNET_CLI"])
# What starts a program that was built for Windows.
RUNNER = os.environ.get("CHALKNET_RUNNER")

HOSTILE_NAMES = ['say "hi" \\', "*/ 50% ??/ $x_1^{2}# &~", "Рост, см", "two\nlines", "h1", "výška 中"]
HOSTILE_LABELS = ['a"b\\', "*/ /* %s {0} ''' \"\"\"", "жен\nщина"]


def call(*words, status=0, env=None, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    done = subprocess.run([*filter(None, [RUNNER]), CLI, *map(str, words)], encoding="utf-8", timeout=200,
                          env={**os.environ, **(env or {})}, check=False, **options)
    assert done.returncode == status, f"{words} exited with {done.returncode}: {done.stderr}"
    return done


def write_table(name, rows):
    with open(name, "w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)
    return name


def read_json(name):
    return json.loads(Path(name).read_text(encoding="utf-8"))


def train(data, options, model="model.json"):
    call("train", data, *options.split(), "-o", model)
    return read_json(model)


def predict(data, *options, model="model.json"):
    """The lines below the header."""
    return list(csv.reader(io.StringIO(call("predict", model, data, *options).stdout)))[1:]


def assert_close(got, expected, tolerance=1e-12):
    assert len(got) == len(expected), (got, expected)
    for one, other in zip(got, expected):
        assert math.isclose(float(one), float(other), rel_tol=tolerance, abs_tol=tolerance), (got, expected)


def mixed_table(target, count=90, seed=1, reach=1):
    """Numbers on several scales, a category and gaps, under names that would break a careless export."""
    draw = random.Random(seed)
    rows = [HOSTILE_NAMES[:5] + (["first", HOSTILE_NAMES[5]] if target == "quantities" else [HOSTILE_NAMES[5]])]
    for index in range(count):
        a, b, c, d = (round(draw.uniform(-reach, reach), 4) for _ in range(4))
        kind = draw.randrange(3)
        value = a + b * c + 0.4 * kind + 0.2 * d + draw.gauss(0, 0.05)
        answer = {
            "two classes": [HOSTILE_LABELS[value > 0.4]],
            "classes": [HOSTILE_LABELS[(value > 0) + (value > 0.8)]],
            "quantity": [round(300 + 50 * value, 3)],
            "quantities": [round(a * a - b, 3), round(1e6 + value, 4)],
        }[target]
        row = [a, round(170 + 20 * b, 3), round(1e9 + c, 4), HOSTILE_LABELS[kind], round(d * 1e-6, 10)]
        if index % 7 == 3:
            row[index % 5] = ""
        rows.append(row + answer)
    return rows


def series_table(count=80, seed=1, reach=1):
    draw = random.Random(seed)
    return [["level"]] + [[round(50 + 20 * reach * math.sin(t / 3) + draw.gauss(0, 1), 3)] for t in range(count)]


def pattern_table(count=3, seed=1, reach=1):
    draw = random.Random(seed)
    header = HOSTILE_NAMES + [f"cell{i}" for i in range(10)] + ["name"]
    return [header] + [[draw.randrange(2) for _ in header[1:]] + [HOSTILE_LABELS[i % 3]] for i in range(count)]


def needs_posix(test):
    """Marks a test of signals, limits, modes, links, devices or the C locale."""
    test.needs_posix = True
    return test


def run_tests(tests):
    """Runs each (name, function) in a folder of its own."""
    tests = [(name, test) for name, test in tests if all(word in name for word in sys.argv[1:])]
    failed = False
    print(f"1..{len(tests)}")
    for number, (name, test) in enumerate(tests, 1):
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            try:
                if RUNNER and getattr(test, "needs_posix", False):
                    print(f"ok {number} {name} # SKIP Windows has no such thing")
                    continue
                test()
                print(f"ok {number} {name}", flush=True)
            except Exception:  # noqa: BLE001
                failed = True
                print(f"not ok {number} {name}")
                print("".join(f"# {line[:400]}\n" for line in traceback.format_exc().splitlines()), end="")
            os.chdir(ROOT)
    sys.exit(failed)


def tests_in(namespace):
    return [(name[5:].replace("_", "-"), test) for name, test in namespace.items() if name.startswith("test_")]
