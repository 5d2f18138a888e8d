"""Start-up, and every job of the real window on small and large inputs. window.c does the timing."""

import os
import subprocess
from pathlib import Path

from harness import Bench

WITH_DISPLAY = Path(__file__).parents[1] / "app/with-display"
NEVER_STOP = ["stop", "never"]
# The table's rows, inputs and classes, then the settings.
CASES = {
    "2-5-1 on 151 rows": ((151, 2, 2), ["hidden", 5, "epochs", 100003, *NEVER_STOP]),
    "63-31-10 on 1,797 rows": ((1797, 63, 10), ["hidden", 31, "epochs", 499, *NEVER_STOP]),
    "783-127-10 on 3,001 rows": ((3001, 783, 10), ["hidden", 127, "epochs", 11, *NEVER_STOP]),
    "Adaline on 1,000,003 rows of 19": ((1000003, 19, 3), ["algorithm", "adaline", "epochs", 13, *NEVER_STOP]),
    "GMDH on 100,003 rows of 61": ((100003, 61, 0), ["algorithm", "gmdh", "layers", 5, *NEVER_STOP]),
}


def run(bench: Bench) -> None:
    program = bench.program("bench-window")
    environment = {**os.environ, "GSETTINGS_SCHEMA_DIR": str(bench.build / "data"), "CHALKNET_SCREEN": "1366x768"}

    def measure(name: str, *words: object) -> None:
        print(name, flush=True)
        subprocess.run([WITH_DISPLAY, program, *map(str, words)], check=True, env=environment)

    measure("Start-up", "start", bench.build / "src/app/chalknet")
    for name, ((rows, inputs, classes), settings) in CASES.items():
        measure(name, "jobs", bench.table(rows, inputs, classes=classes), *settings)
