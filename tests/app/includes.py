#!/usr/bin/env python3
"""No file of src/app includes a later folder than its own, and none includes itself by way of others."""

import re
import sys
from graphlib import TopologicalSorter
from pathlib import Path

app = Path(sys.argv[1])
folders = re.findall(r"subdir\('(\w+)'\)", (app / "meson.build").read_text())
needs = {}

for path in app.glob("*/*.[ch]"):
    for folder, name in re.findall(r'#include "app/(\w+)/([\w-]+)\.h"', path.read_text()):
        assert folders.index(folder) <= folders.index(path.parent.name), f"{path} includes {folder}/{name}.h"
        if (folder, name) != (path.parent.name, path.stem):
            needs.setdefault((path.parent.name, path.stem), set()).add((folder, name))

assert needs
TopologicalSorter(needs).prepare()
