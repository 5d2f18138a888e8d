"""Processor time beside FANN, LAPACK and pandas, measured in the same run."""

import os
import subprocess
import time
from pathlib import Path

import pandas
from harness import Bench, show

# Layer sizes, rows and batch. Two sizes mean Adaline.
NETWORKS = [
    ((2, 4, 1), 4096, 1),
    ((3, 5, 2), 1001, 1),
    ((2, 8, 8, 1), 4096, 1),
    ((4, 8, 3), 4096, 1),
    ((13, 17, 3), 3001, 1),
    ((64, 32, 10), 2048, 1),
    ((101, 67, 7), 1013, 1),
    ((784, 128, 10), 512, 1),
    ((64, 32, 10), 2048, 32),
    ((101, 67, 7), 1013, 19),
    ((784, 128, 10), 512, 32),
    ((3, 1), 5003, 1),
    ((20, 1), 20000, 1),
    ((200, 1), 2000, 1),
]
GMDH_LAYERS = [(20000, 60), (1031, 23)]
LOADS = [(200000, 19), (30011, 130)]


def peer_seconds(program: Path, *words: object) -> float:
    one_thread = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
    return float(subprocess.check_output([program, *map(str, words)], env=one_thread))


def seconds_a_pass(bench: Bench, data: Path, unit: str, passes: int, *options: object) -> float:
    """A long run less a short one, so that loading does not count."""
    common = ["train", data, "--task", "regression", "--test", 0, "--stop", "never", *options, unit]
    return (bench.cost(*common, passes + 1).processor - bench.cost(*common, 1).processor) / passes


def compare(name: str, ours: float, peer: str, theirs: float) -> None:
    show(name, f"{1000 * ours:9.3f} ms  {theirs / ours:5.1f}x {peer}")


def networks(bench: Bench) -> None:
    fanns = [bench.program(f"bench-peers-{precision}") for precision in ("float", "double")]
    for sizes, rows, batch in NETWORKS:
        theirs = min(peer_seconds(fann, "network", rows, *sizes) for fann in fanns)
        options: list[object] = ["--target", ",".join(f"y{i}" for i in range(sizes[-1]))]
        options += ["--scale", "none", "--order", "listed", "--rate", 0.001]
        if len(sizes) == 2:
            kind = "Adaline"
            options += ["--algorithm", "adaline"]
        else:
            kind = "online" if batch == 1 else f"batches of {batch},"
            options += ["--algorithm", "backprop", "--hidden", ",".join(map(str, sizes[1:-1])), "--batch", batch]
            options += ["--activation", "logistic", "--output", "logistic", "--momentum", 0]
        data = bench.table(rows, sizes[0], sizes[-1])
        ours = seconds_a_pass(bench, data, "--epochs", round(3 / theirs), *options)
        compare(f"epoch, {kind} {'-'.join(map(str, sizes))}, {rows} rows", ours, "FANN", theirs)


def gmdh(bench: Bench) -> None:
    for rows, inputs in GMDH_LAYERS:
        theirs = peer_seconds(bench.program("bench-peers-double"), "gmdh", rows, inputs)
        options = ["--algorithm", "gmdh", "--survivors", inputs, "--select-every", 2]
        ours = seconds_a_pass(bench, bench.table(rows, inputs), "--layers", 9, *options)
        compare(f"GMDH layer, {rows} x {inputs}", ours, "LAPACK", theirs)


def pandas_seconds(data: Path) -> float:
    start = time.process_time()
    pandas.read_csv(data)
    return time.process_time() - start


def loading(bench: Bench) -> None:
    for rows, inputs in LOADS:
        data = bench.table(rows, inputs)
        theirs = min(pandas_seconds(data) for _ in range(3))
        compare(f"load {rows} x {inputs + 1}", bench.cost("inspect", data).processor, "pandas", theirs)


def run(bench: Bench) -> None:
    networks(bench)
    gmdh(bench)
    loading(bench)
