"""An output loses nothing (an input, a protected file, a mode, the place of a row) and leaves no litter."""

import os
import signal
import stat
import subprocess
import time
from pathlib import Path

from harness import CLI, call, needs_posix, run_tests, tests_in, train, write_table

AND = [["a", "b", "t"], [0, 0, 0], [0, 1, 0], [1, 0, 0], [1, 1, 1]]
ENDLESS_TRACE = ["trace", "builtin:concrete", "--algorithm", "adaline", "--stop", "never", "--epochs", "5000"]


@needs_posix
def test_no_output_replaces_an_input():
    train(write_table("data.pdf", AND), "--algorithm adaline", "model.pdf")
    os.symlink("data.pdf", "link.pdf")
    os.link("data.pdf", "twin.pdf")
    os.link("data.pdf", "sheet-key.pdf")
    before = {name: Path(name).read_bytes() for name in os.listdir()}
    run = ["data.pdf", "--algorithm", "adaline"]
    refused = [[command, *run, "-o", name] for command in ("train", "trace", "picture", "worksheet")
               for name in ("./data.pdf", "link.pdf", "twin.pdf")]
    refused += [[command, *run, "--weights", "model.pdf", "-o", "model.pdf"] for command in ("trace", "picture")]
    refused += [["predict", "model.pdf", "data.pdf", "-o", name] for name in ("model.pdf", "data.pdf")]
    refused += [["export", "model.pdf", "--format", "c", "-o", "model.pdf"],
                ["worksheet", *run, "-o", "new.pdf", "--key", "data.pdf"],
                ["worksheet", *run, "-o", "sheet.pdf"]]
    for words in refused:
        assert "is being read" in call(*words, status=2).stderr, words
    assert {name: Path(name).read_bytes() for name in os.listdir()} == before
    call("train", *run, "--weights", "model.pdf", "-o", "model.pdf")


@needs_posix
def test_two_outputs_need_two_files():
    os.symlink(".", "here")
    os.symlink("sheet.pdf", "link.pdf")
    for key in ("sheet.pdf", "here/sheet.pdf", "link.pdf"):
        done = call("worksheet", "--algorithm", "adaline", "-o", "sheet.pdf", "--key", key, status=2)
        assert "different files" in done.stderr and not Path("sheet.pdf").exists()


def test_a_write_protected_file_is_refused():
    Path("old.pdf").write_text("old")
    Path("old.pdf").chmod(0o444)
    for words in (["train", "builtin:and", "-o", "old.pdf"], ["worksheet", "-o", "new.pdf", "--key", "old.pdf"]):
        assert "write-protected" in call(*words, "--algorithm", "adaline", status=1).stderr
    assert Path("old.pdf").read_text() == "old" and os.listdir() == ["old.pdf"]


@needs_posix
def test_a_mode_and_a_link_are_kept():
    os.mkdir("links")
    os.symlink("../model.json", "links/model.json")
    for mode in (0o644, 0o664, 0o600):
        call("train", "builtin:and", "--algorithm", "adaline", "-o", "links/model.json", umask=0o022)
        assert stat.S_IMODE(os.stat("model.json").st_mode) == mode and Path("links/model.json").is_symlink()
        Path("model.json").chmod(0o664 if mode == 0o644 else 0o600)


def test_answers_line_up_with_empty_rows():
    train(write_table("sum.csv", [["a", "b", "y"]] + [[a, b, a + 2 * b] for a in range(7) for b in range(7)]),
          "--algorithm gmdh --task regression")
    Path("gaps.csv").write_text("a,b\n,\n1,2\n\n,\n3,4\n5,1\n,\n")
    lines = call("predict", "model.json", "gaps.csv").stdout.splitlines()[1:]
    assert [line and round(float(line)) for line in lines] == ["", 5, "", "", 11, 7]

    train(write_table("and.csv", AND), "--algorithm perceptron")
    rows = [[1, 1] if index % 1000 != 192 else ["", ""] for index in range(20000)]
    call("predict", "model.json", write_table("long.csv", [["a", "b"], *rows]), "-o", "out.csv")
    assert Path("out.csv").read_text().splitlines()[1:] == ["1,1" if row[0] else "," for row in rows]


def bytes_written(process):
    return int(Path(f"/proc/{process.pid}/io").read_text().split("wchar:")[1].split()[0])


@needs_posix
def test_a_killed_save_leaves_only_the_old_file():
    Path("trace.csv").write_text("old")
    with subprocess.Popen([CLI, *ENDLESS_TRACE, "-o", "trace.csv"]) as process:
        while bytes_written(process) < 100_000:
            assert process.poll() is None
            time.sleep(0.02)
        process.kill()
    assert process.returncode == -signal.SIGKILL
    assert Path("trace.csv").read_text() == "old" and os.listdir() == ["trace.csv"]


@needs_posix
def test_a_trace_of_gigabytes_streams():
    with subprocess.Popen([CLI, *ENDLESS_TRACE], stdout=subprocess.PIPE) as process:
        lines = [process.stdout.readline() for _ in range(6000)]
        process.kill()
    assert lines[0].startswith(b"Epoch,Sample,") and int(lines[-1].split(b",")[0]) > 5


if __name__ == "__main__":
    run_tests(tests_in(globals()))
