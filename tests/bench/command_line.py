"""Every command of chalknet-cli on a small input and on two large ones, the second ten times the first."""

from harness import Bench, show

ROWS = (151, 100003, 1000030)
INPUTS = 19
LEARNERS = {
    "perceptron": ["--epochs", 5],
    "adaline": ["--epochs", 5],
    "madaline": ["--epochs", 5],
    "backprop": ["--epochs", 5],
    "gmdh": ["--layers", 2],
}


def by_rows(bench: Bench, name: str, *words: object) -> None:
    costs = [bench.cost(*words, bench.table(rows, INPUTS, classes=3), rounds=2) for rows in ROWS]
    large, largest = costs[-2:]
    figures = "".join(f"{1000 * cost.wall:8.0f} ms {cost.mebibytes:4.0f} MiB" for cost in costs)
    growth = f"{largest.processor / large.processor:4.1f}x time, {largest.mebibytes / large.mebibytes:4.1f}x memory"
    show(name, f"{figures}   {growth}")


def by_network(bench: Bench, name: str, inputs: int, *options: object) -> None:
    data = bench.table(211, inputs, classes=10)
    jobs: dict[str, list[object]] = {
        "train and save": ["train", data, *options, "-o", "model.json"],
        "open and predict": ["predict", "model.json", data],
        **{f"export {form}": ["export", "model.json", "--format", form] for form in ("formula", "latex", "c", "python")},
        **{f"picture {form}": ["picture", data, *options, "-o", f"picture.{form}"] for form in ("png", "svg", "pdf")},
    }
    for job, words in jobs.items():
        show(f"{name}: {job}", f"{1000 * bench.cost(*words).wall:8.0f} ms")


def run(bench: Bench) -> None:
    show(f"{INPUTS} inputs, 3 classes", "".join(f"{rows:>15} rows" for rows in ROWS) + "   ten times the rows")
    by_rows(bench, "inspect", "inspect")
    for name, limit in LEARNERS.items():
        options = ["--algorithm", name, "--stop", "never", *limit, "-o", f"{name}.json"]
        by_rows(bench, f"train {name} {limit[0]} {limit[1]}", "train", *options)
        by_rows(bench, f"predict {name}", "predict", f"{name}.json")

    by_network(bench, "5-7-10", 5, "--algorithm", "backprop", "--hidden", 7, "--epochs", 1)
    by_network(bench, "784-128-10", 784, "--algorithm", "backprop", "--hidden", 128, "--epochs", 1)
    by_network(bench, "GMDH on 61 inputs", 61, "--algorithm", "gmdh")
    worksheet = bench.cost("worksheet", "--algorithm", "backprop", "-o", "worksheet.pdf")
    show("worksheet", f"{1000 * worksheet.wall:8.0f} ms")
