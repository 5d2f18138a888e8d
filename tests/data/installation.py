"""Installs into a scratch folder and uses what arrives there."""

import os
import re
import subprocess
from pathlib import Path

from harness import ROOT, call, run_tests, tests_in

ID = "org.chalknet.Chalknet"


def run(*words, **options):
    return subprocess.run(list(map(str, words)), check=True, capture_output=True, encoding="utf-8", **options)


def install():
    stage = Path("stage").resolve()
    run("meson", "install", "-C", os.environ["BUILD_DIR"], "--no-rebuild", "--destdir", stage)
    return stage / os.environ["PREFIX"].lstrip("/")


def test_every_part_is_installed():
    prefix = install()
    languages = re.sub("#.*", "", (ROOT / "po/LINGUAS").read_text()).split()
    for path in [
        f"applications/{ID}.desktop",
        f"metainfo/{ID}.metainfo.xml",
        f"glib-2.0/schemas/{ID}.gschema.xml",
        f"icons/hicolor/scalable/apps/{ID}.svg",
        f"icons/hicolor/symbolic/apps/{ID}-symbolic.svg",
        "chalknet/model.schema.json",
        "chalknet/lessons/11-hopfield.lesson",
        "doc/chalknet/install.md",
        "man/man1/chalknet.1",
        "man/man1/chalknet-cli.1",
        *(f"locale/{language}/LC_MESSAGES/chalknet.mo" for language in languages),
    ]:
        assert (prefix / "share" / path).is_file(), path
    assert os.access(prefix / "bin/chalknet", os.X_OK)

    example = prefix / "share/chalknet/datasets/references.csv"
    assert "R1" in run(prefix / "bin/chalknet-cli", "train", example, "--algorithm", "tracing").stdout


def test_file_types_are_known():
    mime = install() / "share/mime"
    assert "rror" not in run("update-mime-database", mime).stderr
    globs = (mime / "globs2").read_text()
    assert "application/x-chalknet:*.chalknet" in globs
    assert "application/x-chalknet-lesson:*.lesson" in globs


def test_metainfo_has_this_release():
    version = re.search(r"\d+\.\d+\.\d+", call("--version").stdout)[0]
    assert f'<release version="{version}"' in (ROOT / f"data/desktop/{ID}.metainfo.xml.in").read_text()


def test_manual_page_has_every_command():
    commands = re.findall(r'\.name = "([a-z]+)",\n  \.usage', "".join(map(Path.read_text, ROOT.glob("src/cli/*.c"))))
    page = (ROOT / "data/man/chalknet-cli.1").read_text()
    assert commands and sorted(commands) == sorted(re.findall(r"^\.TP\n\.B[IR]? ([a-z]+)", page, re.MULTILINE))


if __name__ == "__main__":
    run_tests(tests_in(globals()))
