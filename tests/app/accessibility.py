#!/usr/bin/python3
"""Reads the window as a screen reader does, on the real AT-SPI tree. Usage: with-display accessibility.py PROGRAM."""

import os
import subprocess
import sys
import time
import traceback
from contextlib import contextmanager
from pathlib import Path

# The private session bus doubles as the accessibility bus. The libraries read this as they load.
os.environ["AT_SPI_BUS_ADDRESS"] = os.environ["DBUS_SESSION_BUS_ADDRESS"]
os.environ["GTK_A11Y"] = "atspi"

import gi

gi.require_version("Atspi", "2.0")
from gi.repository import Atspi, Gio, GLib

REGISTRY = next(
    path
    for folder in ("/usr/libexec", "/usr/lib", "/usr/lib/at-spi2-core")
    if (path := Path(folder, "at-spi2-registryd")).exists()
)
State = Atspi.StateType
PATIENCE = 120
CONTROLS = {
    "push button", "button", "toggle button", "check box", "radio button", "switch", "combo box", "slider", "text",
    "entry", "spin button", "menu item", "check menu item", "radio menu item", "progress bar", "tree table",
    "frame", "dialog",
}  # fmt: skip
PANELS = ("Network", "Plot", "Error plot", "Algorithm", "Formula")
ALGORITHMS = ("perceptron", "adaline", "madaline", "backprop", "gmdh", "hopfield", "hamming", "tracing")
FIRST_LESSON = min(Path(__file__).parents[2].glob("data/lessons/*.lesson")).stem
DIALOGS = (
    "shortcuts",
    "export-picture::all",
    "export-code-dialog::c",
    "apply-model::builtin:xor",
    "first-weights",
    "worksheet-dialog",
    "review-data",
)
BUS = Gio.bus_get_sync(Gio.BusType.SESSION)


def wait_for(look, what):
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            if found := look():
                return found
        except GLib.Error:
            pass  # The program is not on the bus yet, or a widget went away under the walk.
        assert time.monotonic() < deadline, f"no sign of {what}"
        time.sleep(0.05)


def is_a_name(name):
    """For want of a name GTK gives the widget's type, and with two sources of one it says both."""
    words = name.split()
    is_doubled = words[: len(words) // 2] == words[len(words) // 2 :]
    return not is_doubled and not name.startswith(("Gtk", "Adw", "_"))


class Node:
    def __init__(self, accessible, path=""):
        self.accessible = accessible
        self.role = accessible.get_role_name()
        self.name = accessible.get_name() or ""
        self.path = f"{path} > {self.role} {self.name!r}"

    def walk(self):
        yield self
        # A table's cells are plain labels, and there are thousands.
        for index in range(0 if self.role == "tree table" else self.accessible.get_child_count()):
            if child := self.accessible.get_child_at_index(index):
                yield from Node(child, self.path).walk()

    def list(self):
        return wait_for(lambda: list(self.walk()), "the tree")

    def assert_named(self):
        faults = [node.path for node in self.list() if node.role in CONTROLS and not is_a_name(node.name)]
        assert not faults, "\n".join(faults)

    def has(self, state):
        return self.accessible.get_state_set().contains(state)

    def opens_a_menu(self):
        """GTK's menu button is a button within a button."""
        return "button" in self.role and "button" in self.accessible.get_parent().get_role_name()

    def click(self):
        assert self.accessible.do_action(0), self.path


def find_application(pid):
    desktop = Atspi.get_desktop(0)
    desktop.clear_cache()
    children = (desktop.get_child_at_index(index) for index in range(desktop.get_child_count()))
    return next((child for child in children if child and child.get_process_id() == pid), None)


class Window:
    def __init__(self, pid):
        self.settle()
        self.application = wait_for(lambda: find_application(pid), "the accessible application")
        self.application.set_cache_mask(Atspi.Cache.NONE)

    def call(self, method, arguments):
        place = "org.chalknet.Chalknet", "/org/chalknet/Chalknet/window/1", "org.gtk.Actions"
        return BUS.call_sync(*place, method, arguments, None, 0, 1000 * PATIENCE).unpack()

    def settle(self):
        wait_for(lambda: self.call("Describe", GLib.Variant("(s)", ["busy"]))[0][2] == [False], "the result")

    def do(self, *actions):
        for action in actions:
            _, name, target = Gio.Action.parse_detailed_name(action)
            self.call("Activate", GLib.Variant("(sava{sv})", [name, [] if target is None else [target], {}]))
            self.settle()

    def press(self, key):
        focus = ["search", "--onlyvisible", "--name", "Chalknet", "windowfocus", "--sync"]
        subprocess.run(["xdotool", *focus], check=True)
        subprocess.run(["xdotool", "key", key], check=True)

    def nodes(self):
        return Node(self.application).list()

    def panels(self):
        drawings = {node.name: node.accessible for node in self.nodes() if node.role == "image"}
        return [drawings[name] for name in PANELS]

    def assert_named(self):
        Node(self.application).assert_named()

    def count_windows(self):
        return self.application.get_child_count()

    def visit_dialog(self, action):
        self.do(action)
        wait_for(lambda: self.count_windows() == 2, action)
        dialog = Node(self.application.get_child_at_index(1))
        dialog.assert_named()
        next(node for node in dialog.list() if node.name in ("Cancel", "Close") and node.has(State.FOCUSABLE)).click()
        wait_for(lambda: self.count_windows() == 1, f"the closing of {action}")


@contextmanager
def running(*command):
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.terminate()


def has_registry():
    name = GLib.Variant("(s)", ["org.a11y.atspi.Registry"])
    return BUS.call_sync("org.freedesktop.DBus", "/", "org.freedesktop.DBus", "NameHasOwner", name, None, 0, -1)[0]


def test_side_panels_and_tables_have_names(window):
    window.do("open::builtin:penguins", "step")
    lesson = f"lesson::builtin:{FIRST_LESSON}"
    for action in ("setup", "what-if", "try", "trace", "compare", lesson, "lesson-close", "edit-data::points"):
        window.do(action)
        window.assert_named()
    window.do("compare", "present")
    window.assert_named()


def test_other_algorithms_have_names(window):
    window.do("open::builtin:references", "setup")
    for algorithm in ("gmdh", "hopfield"):
        window.do(f"algorithm::{algorithm}")
        window.assert_named()
    window.do("what-if")
    window.assert_named()


def test_a_saved_model_has_names(window):
    path = Path(os.environ["XDG_STATE_HOME"], "model.json")
    window.do(f"export-model::{path}", f"open::{path}")
    assert "Apply to a File…" in [node.name for node in window.nodes()]
    window.assert_named()


def test_dialogs_have_names(window):
    for action in DIALOGS:
        window.visit_dialog(action)


def test_menus_have_names(window):
    window.do("open::builtin:iris", "algorithm::gmdh", "step")
    buttons = [node for node in window.nodes() if node.opens_a_menu()]
    assert len(buttons) >= 12, [button.name for button in buttons]
    for button in buttons:
        holder = Node(button.accessible.get_parent())
        closed = len(holder.list())
        button.click()
        wait_for(lambda holder=holder, closed=closed: len(holder.list()) > closed, f"the menu of {button.name}")
        holder.assert_named()
        button.click()
        wait_for(lambda holder=holder, closed=closed: len(holder.list()) == closed, f"the closing of {button.name}")


def test_drawings_describe_each_step(window):
    window.do("open::builtin:references", "grain::sample")
    panels = window.panels()
    for algorithm in ALGORITHMS:
        window.do(f"algorithm::{algorithm}", "step")
        before = [panel.get_description() for panel in panels]
        window.do("step")
        for name, panel, old in zip(PANELS, panels, before):
            assert old and panel.get_description() not in ("", old), f"{algorithm}, {name}: {old}"


def test_the_chosen_neuron_and_edge_are_spoken(window):
    network = window.panels()[0]
    for key, symbol in (("Down", "h₁"), ("Down", "h₂"), ("shift+Down", "b₂"), ("shift+Down", "w₂₁")):
        window.press(key)
        wait_for(lambda symbol=symbol: symbol in network.get_name(), symbol)
        assert Node(network).has(State.FOCUSED)


def test_practice_is_spoken_without_its_answers(window):
    def spoken():
        return " ".join(f"{node.name} {node.accessible.get_description()}" for node in window.nodes())

    window.do("algorithm::backprop", "practice", "practice-hint")
    window.assert_named()
    # The first problem's h₁ is 1 / (1 + exp(0.1)).
    assert "w₁₁ = 0.6" in spoken() and "h₁ = ?" in spoken() and "0.475" not in spoken()
    window.do("practice-show")
    assert "h₁ = 0.475" in spoken()
    window.do("algorithm::tracing")
    window.assert_named()


def test_a_failure_is_an_alert(window):
    window.do("open::missing.lesson")
    alert = next(node for node in window.nodes() if node.role == "alert")
    assert any("missing.lesson" in node.name for node in alert.walk())
    window.assert_named()


def main():
    tests = [(name, test) for name, test in globals().items() if name.startswith("test_")]
    failures = 0
    print(f"1..{len(tests)}")
    with running(REGISTRY):
        wait_for(has_registry, "the registry")
        for number, (name, test) in enumerate(tests, 1):
            try:
                with running(sys.argv[1]) as program:
                    test(Window(program.pid))
                print(f"ok {number} {name}", flush=True)
            except AssertionError:
                traceback.print_exc()
                print(f"not ok {number} {name}", flush=True)
                failures += 1
    return failures


if __name__ == "__main__":
    sys.exit(main())
