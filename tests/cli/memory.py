"""With little memory a command finishes, or says that memory is short."""

import resource
import subprocess
import sys

from harness import CLI, call, run_tests, tests_in

MIB = 1 << 20


def run_within(limit, *words):
    return subprocess.run([CLI, *words], capture_output=True, encoding="utf-8", check=False,
                          preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (limit, limit)))


LEAST = next((size for size in range(32 * MIB, 512 * MIB, 8 * MIB) if run_within(size, "list").returncode == 0), None)


def refusals_until_it_fits(step, *words):
    messages = []
    while (done := run_within(LEAST + (len(messages) + 1) * step, *words)).returncode != 0:
        assert done.returncode == 1 and len(messages) < 40, done.stderr
        messages.append(done.stderr)
    return messages


def test_a_large_model_is_not_called_invalid():
    call("train", "builtin:iris", "--algorithm", "backprop", "--hidden", "600,600", "--epochs", "0", "-o", "model.json")
    messages = refusals_until_it_fits(6 * MIB, "predict", "model.json", "builtin:iris")
    assert any("does not fit in the memory" in message for message in messages), messages
    assert not any("JSON" in message for message in messages), messages


def test_gmdh_refuses_what_would_not_fit():
    messages = refusals_until_it_fits(16 * MIB, "train", "builtin:spirals", "--points", "5000", "--algorithm", "gmdh",
                                      "--survivors", "1000", "--layers", "3", "--derive", "squares")
    assert any("GMDH needs more memory" in message for message in messages), messages


if __name__ == "__main__":
    if LEAST is None:
        print("1..0 # SKIP a sanitizer needs all the address space")
        sys.exit()
    run_tests(tests_in(globals()))
