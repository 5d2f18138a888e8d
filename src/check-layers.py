#!/usr/bin/env python3
"""Fails the build if an include points the wrong way, or a folder has grown too large to see at a glance.

The order of the folders is that of the `subdir` lines in meson.build here and in app/meson.build.
"""
import re
import sys
from collections import Counter
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parent
MOST_SOURCES = 25
PRESENTATION = ("explain", "render", "teach", "show")


def order_in(folder: Path) -> list[str]:
    return re.findall(r"^subdir\('(\w+)'\)", (folder / "meson.build").read_text(encoding="utf-8"), re.MULTILINE)


LAYERS, APP_LAYERS = order_in(ROOT), order_in(ROOT / "app")


def rank(path: Path) -> tuple[int, int]:
    top, below = path.parts[:2]
    return LAYERS.index(top), APP_LAYERS.index(below) if top == "app" and below in APP_LAYERS else len(APP_LAYERS)


def is_presentation(path: Path) -> bool:
    return any(folder in PRESENTATION for folder in path.parts)


def family(path: Path) -> Path:
    """An algorithm's folder, or the one above it that its kin share."""
    return path.parent.parent if path.parent.name == "show" else path.parent


def objection(source: Path, header: Path) -> str | None:
    if rank(header) > rank(source):
        return "it belongs to a later layer"
    if header.parts[0] == "algorithms" and not family(source).is_relative_to(family(header)):
        return "only its own algorithms may see it"
    if source.parts[0] == "algorithms" and is_presentation(header) and not is_presentation(source):
        return "only the files in show/ know the screen"
    return None


def faults() -> Iterator[str]:
    files = sorted(path.relative_to(ROOT) for path in ROOT.rglob("*.[ch]"))
    window: TopologicalSorter[Path] = TopologicalSorter()

    for source in files:
        text = (ROOT / source).read_text(encoding="utf-8")
        for header in map(Path, re.findall(r'^#include "(\w+/.+)"', text, re.MULTILINE)):
            if reason := objection(source, header):
                yield f"{source} must not include {header}: {reason}"
            if source.parts[0] == "app" and source.stem != header.stem:
                window.add(source.with_suffix(""), header.with_suffix(""))
    try:
        window.prepare()
    except CycleError as cycle:
        yield "These include each other in a circle: " + " ← ".join(map(str, cycle.args[1]))
    for folder, count in Counter(path.parent for path in files if path.suffix == ".c").items():
        if count > MOST_SOURCES:
            yield f"{folder} has {count} sources; give it subfolders"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
