"""What the benchmarks share: the built programs, made-up data and timing."""

import os
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

import numpy


@dataclass
class Cost:
    wall: float
    processor: float
    mebibytes: float


class Bench:
    def __init__(self, build: Path, scratch: Path) -> None:
        self.build = build
        self.scratch = scratch
        self.cli = build / "src/cli/chalknet-cli"

    def program(self, name: str) -> Path:
        """Builds one of the benchmarks' own programs."""
        subprocess.run(["meson", "compile", "-C", self.build, name], check=True, stdout=subprocess.DEVNULL)
        return self.build / "tests/bench" / name

    def table(self, rows: int, inputs: int, outputs: int = 1, classes: int = 0) -> Path:
        """Uniform inputs x0…, and noisy quadratic targets y0… or their quantiles as classes."""
        path = self.scratch / f"{rows}-{inputs}-{outputs}-{classes}.csv"
        if not path.exists():
            random = numpy.random.default_rng(rows)
            x = random.uniform(-1, 1, (rows, inputs))
            y = 0.5 + 0.25 * x[:, numpy.arange(outputs) % inputs] * x[:, -1:] + 0.1 * x[:, :1]
            y += random.uniform(-0.05, 0.05, y.shape)
            if classes:
                y = numpy.digitize(y, numpy.quantile(y, numpy.arange(1, classes) / classes))
            header = ",".join([f"x{i}" for i in range(inputs)] + [f"y{i}" for i in range(outputs)])
            formats = ["%.6f"] * inputs + ["%d" if classes else "%.6f"] * outputs
            numpy.savetxt(path, numpy.hstack([x, y]), formats, ",", header=header, comments="")
        return path

    def cost(self, *words: object, rounds: int = 3) -> Cost:
        """The cheapest of some runs of chalknet-cli."""
        return min((self._run(words) for _ in range(rounds)), key=lambda cost: cost.processor)

    def _run(self, words: tuple[object, ...]) -> Cost:
        # GNU time, because a child of this process would report Python's own peak memory.
        memory = self.scratch / "memory"
        command = ["/usr/bin/time", "-f", "%M", "-o", memory, self.cli, *map(str, words)]
        start = time.perf_counter()
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, cwd=self.scratch)
        _, status, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode != 0:
            raise subprocess.CalledProcessError(child.returncode, command)
        return Cost(wall, usage.ru_utime + usage.ru_stime, int(memory.read_text()) / 1024)


def show(name: str, figures: str) -> None:
    print(f"{name:<44} {figures}", flush=True)
