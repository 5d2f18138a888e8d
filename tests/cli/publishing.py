"""What publish writes and refuses. tests/web drives the pages themselves."""

import re
import subprocess
from pathlib import Path

from harness import ROOT, call, run_tests, tests_in

SAVED = ROOT / "tests/experiment/saved/0.1"
WALK = ROOT / "tests/web/walk.lesson"


def statuses(*words):
    call("publish", *words, "-o", "page.html")
    return re.findall("<template data-status='([^']*)'", Path("page.html").read_text(encoding="utf-8"))


def slides(lesson):
    call("publish", lesson, "-o", "slides.pdf")
    text = subprocess.run(["pdftotext", "-raw", "slides.pdf", "-"], capture_output=True, check=True, encoding="utf-8")
    return [" ".join(slide.split()) for slide in text.stdout.split("\f")[:-1]]


def test_every_built_in_lesson_is_light():
    for lesson in (ROOT / "data/lessons").glob("*.lesson"):
        assert statuses(f"builtin:{lesson.stem}") and Path("page.html").stat().st_size <= 3 << 20, lesson


def test_a_page_does_not_depend_on_the_threads():
    for threads in ("1", "3"):
        call("publish", WALK, "-o", f"{threads}.html", env={"CHALKNET_THREADS": threads})
    assert Path("1.html").read_bytes() == Path("3.html").read_bytes()


def test_any_demonstration_gets_a_range_that_fits():
    for saved in SAVED.glob("*.chalknet"):
        assert 1 <= len(statuses(saved)) <= 101 and Path("page.html").stat().st_size <= 3 << 20, saved


def test_a_thinned_range_keeps_both_ends():
    shown = statuses(SAVED / "garden-backprop.chalknet", "--grain", "epoch", "--step", 1, "--to", 6, "--every", 2)
    assert [int(status.split()[1]) for status in shown] == [1, 3, 5, 6]


def test_neurons_take_their_turns_to_the_end_of_the_range():
    shown = statuses(SAVED / "pond.chalknet", "--grain", "neuron", "--to", 3)
    assert [status.rpartition(", ")[2] for status in shown[1:]] == ["h₁", "h₂", "y"], shown


def test_a_refusal_says_what_to_choose_and_keeps_the_old_page():
    saved = SAVED / "garden-backprop.chalknet"
    Path("page.html").write_text("old")
    for words, advice in [([saved, "--to", "end"], "--to, --grain, --every"), ([saved, "--every", 0], "--every"),
                          ([saved, "--step", 3, "--to", 2], "before"), ([WALK, "--to", 2], "demonstration")]:
        assert advice in call("publish", *words, "-o", "page.html", status=2).stderr, words
    assert ".html" in call("publish", saved, "-o", "page.pdf", status=2).stderr
    assert Path("page.html").read_text() == "old"


def test_the_pdf_has_a_slide_for_each_stop_with_its_text():
    words, _, step, _, line, rival = slides(WALK)
    assert "Can one straight line" in words and "Network" not in words
    assert "Where will the line end?" in step and "0.625" in step
    assert "Decision regions" in line and "Network" not in line
    assert "Try another rate." in rival and "converged" in rival


def test_a_long_text_goes_on_to_another_slide():
    text = " ".join(f"&lt;b>w{number}" for number in range(3000))
    Path("long.lesson").write_text(f'<lesson version="2"><title>T</title><page stage="off"><p>{text}</p></page></lesson>')
    shown = slides("long.lesson")
    assert len(shown) > 1 and len(re.findall(r"<b>w\d+", "".join(shown).replace(" ", ""))) == 3000


if __name__ == "__main__":
    run_tests(tests_in(globals()))
