"""Installs the Windows package under Wine, works with it as a teacher would, and removes it.

Usage: installed.py BUILD_DIR, on a display and in a fresh WINEPREFIX. Screenshots go to BUILD_DIR/windows/screenshots.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

BUILD = Path(sys.argv[1]).resolve()
DRIVE = Path(os.environ["WINEPREFIX"]) / "drive_c"
FOLDER, WORK = DRIVE / "Programy/Křídová síť", DRIVE / "Výuka/Занятие"
LINUX_CLI = BUILD / "src/cli/chalknet-cli"
SETUP = max(BUILD.glob("chalknet-*-setup.exe"), key=lambda path: path.stat().st_mtime)
ENV = {"WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=", "LC_ALL": "C.UTF-8"}
# Without LANG, GLib asks the console for its code page, and aborts on the error that Wine gives when there is none.
ENV["LANG"] = "C.UTF-8"
ENV |= {name: os.environ[name] for name in ("PATH", "HOME", "DISPLAY", "WINEPREFIX")}


def on_windows(path):
    return "C:\\" + str(path.relative_to(DRIVE)).replace("/", "\\")


def run(*words, check=True, env=None):
    # Not a pipe, which the services that Wine starts would keep open.
    with tempfile.TemporaryFile() as output:
        done = subprocess.run(list(map(str, words)), cwd=WORK, env=ENV | (env or {}), check=check, stdout=output, timeout=60)
        output.seek(0)
        done.stdout = output.read().decode(errors="replace")
    return done


def cli(*words, **options):
    return run("wine", FOLDER / "bin/chalknet-cli.exe", *words, **options).stdout


def wait_for(what, condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        if time.monotonic() > deadline:
            screenshot("failure")
            raise AssertionError(f"waited in vain for {what}")
        time.sleep(0.3)
    return result


def screenshot(name):
    (BUILD / "windows/screenshots").mkdir(exist_ok=True)
    run("import", "-window", "root", BUILD / f"windows/screenshots/{name}.png")


def focus(title):
    """Waits for a window and gives it the keys, as there is no window manager to do so."""
    found = wait_for(title, lambda: run("xdotool", "search", "--onlyvisible", "--name", title, check=False).stdout)
    time.sleep(3)
    run("xdotool", "windowfocus", found.split()[-1])
    time.sleep(1)


def press(*keys):
    run("xdotool", "key", "--delay", "600", *keys)


def save_as(key, dialog, name):
    press(key)
    focus(dialog)
    screenshot("dialog")
    press("End", "shift+Home")
    run("xdotool", "type", "--delay", "60", f"C:\\{name}")
    press("Return")
    wait_for(name, (DRIVE / name).exists)
    focus("Chalknet")
    return DRIVE / name


def install(check=True):
    # The installer takes the rest of its command line as the folder, with no quotes.
    return run("wine", SETUP, "/S", *f"/D={on_windows(FOLDER)}".split(), check=check)


def prepare():
    WORK.mkdir(parents=True)
    shutil.copy(BUILD / "windows/tests/windows/keyboard-layout.dll", DRIVE / "windows/system32")
    run("wine", "reg", "add", r"HKLM\System\CurrentControlSet\Control\Keyboard Layouts\00000409", "/v", "Layout File",
        "/d", "keyboard-layout.dll", "/f")
    rows = [["výška", "вес", "věk", "cíl"]] + [[i % 7, i % 5, i % 11, (i % 7) * (i % 5) + i % 11] for i in range(60)]
    cell = {str: '<c t="inlineStr"><is><t>{}</t></is></c>', int: "<c><v>{}</v></c>"}
    cells = "".join("<row>" + "".join(cell[type(value)].format(value) for value in row) + "</row>" for row in rows)
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = '<Relationships><Relationship Id="a" Type="' + kind + '/{}" Target="{}"/></Relationships>'
    with zipfile.ZipFile(WORK / "měření.xlsx", "w") as book:
        book.writestr("_rels/.rels", link.format("officeDocument", "xl/workbook.xml"))
        book.writestr("xl/_rels/workbook.xml.rels", link.format("worksheet", "sheet.xml"))
        book.writestr("xl/workbook.xml", f'<workbook xmlns:r="{kind}"><sheets><sheet name="List" r:id="a"/></sheets></workbook>')
        book.writestr("xl/sheet.xml", f"<worksheet><sheetData>{cells}</sheetData></worksheet>")


def installs_into_a_czech_folder():
    install()
    assert cli("--version") == run(LINUX_CLI, "--version").stdout
    opens = run("wine", "reg", "query", r"HKCU\Software\Classes\.lesson", "/ve").stdout
    assert "Chalknet.File" in opens, opens


def the_command_line_takes_czech_and_cyrillic():
    summary = json.loads(cli("train", "měření.xlsx", "--algorithm", "gmdh", "--target", "cíl", "--json", "-o", "модель.json"))
    assert summary["target"] == "cíl"
    here, there = cli("predict", "модель.json", "měření.xlsx"), run(LINUX_CLI, "predict", "модель.json", "měření.xlsx").stdout
    assert here.count("\n") == 61 and here == there


def it_speaks_the_systems_language():
    assert "Střední kvadratická chyba" in cli("train", "builtin:xor", "--algorithm", "backprop", env={"LANGUAGE": "cs"})


def an_assignment_has_the_same_variants_as_on_linux():
    cli("assign", "--algorithm", "backprop", "--seed", 3, "-o", "úkol.assignment")
    run(LINUX_CLI, "assign", "--algorithm", "backprop", "--seed", 3, "-o", "linux.assignment")
    keys = [json.loads(key)["questions"] for key in (
        cli("key", "úkol.assignment", "--student", "Žofie", "--json"),
        run(LINUX_CLI, "key", "úkol.assignment", "--student", "Žofie", "--json").stdout,
        run(LINUX_CLI, "key", "linux.assignment", "--student", "Žofie", "--json").stdout)]
    for questions in zip(*keys, strict=True):
        assert len({(question["id"], round(question["answer"], 9)) for question in questions}) == 1, questions


def the_window_steps_and_saves_by_its_keys():
    with open(WORK / "log", "w", encoding="utf-8") as log:
        window = subprocess.Popen(["wine", FOLDER / "bin/chalknet.exe", "měření.xlsx", "--algorithm", "gmdh"], cwd=WORK,
                                  env=ENV, stdout=log, stderr=log)
    focus("měření")
    press("Right", "Right", "Right")
    screenshot("gmdh")
    stepped = json.loads(save_as("ctrl+s", "Save Demonstration", "stepped.chalknet").read_text())
    press("space")
    time.sleep(4)
    press("space")
    played = json.loads(save_as("ctrl+s", "Save Demonstration", "played.chalknet").read_text())
    assert stepped["moves"] != played["moves"], "Space did not play"

    press("ctrl+m")
    time.sleep(3)
    screenshot("lecture")
    lecture = save_as("ctrl+s", "Save Lecture", "lecture.lesson")
    assert run(LINUX_CLI, "lesson", lecture).stdout

    assert install(check=False).returncode != 0, "the installer did not wait for the window to close"
    press("ctrl+q")
    assert window.wait(60) == 0
    # GTK logs these because Wine describes neither the monitor nor the system's font, and parses no folder's URI.
    of_wine = ("device node property", "pango_font_description_to_string", "shell item from shortcut")
    lines = (WORK / "log").read_text(errors="replace").splitlines()
    assert not [line for line in lines if "chalknet.exe" in line and not any(words in line for words in of_wine)], lines


def upgrading_and_removing_leave_the_users_files_and_no_process():
    own = FOLDER / "share/moje.csv"
    own.write_text("1,2\n")
    install()
    assert "chalknet" not in run("wine", "tasklist").stdout
    run("wine", FOLDER / "uninstall.exe", "/S")
    wait_for("the removal", lambda: [path for path in FOLDER.rglob("*") if path.is_file()] == [own])
    assert run("wine", "reg", "query", r"HKCU\Software\Classes\Chalknet.File", check=False).returncode != 0


STEPS = [
    installs_into_a_czech_folder,
    the_command_line_takes_czech_and_cyrillic,
    it_speaks_the_systems_language,
    an_assignment_has_the_same_variants_as_on_linux,
    the_window_steps_and_saves_by_its_keys,
    upgrading_and_removing_leave_the_users_files_and_no_process,
]

if __name__ == "__main__":
    prepare()
    for step in STEPS:
        step()
        print("ok", step.__name__.replace("_", " "), flush=True)
    print(f"{len(STEPS)} passed, 0 failed")
