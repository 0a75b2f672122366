"""The layer check, on a small tree that is given one fault at a time."""
import subprocess

import pytest
from layers import find_faults

TREE = {
    "libanim/meson.build": "folders = ['base', 'doc', 'io']\n",
    "libanim/base/time.h": "#include <glib.h>\n",
    "libanim/doc/doc.h": '#include "base/time.h"\n',
    "libanim/io/kra/kra.h": '#include "io/svg/svg.h"\n#include "io/clips/lint.h"\n',
    "libanim/io/clips/lint.h": '#include "doc/doc.h"\n',
    "libanim/io/clips/clip-private.h": "",
    "libanim/io/svg/svg.h": '#include "io/svg/svg-reader.h"\n',
    "libanim/io/svg/svg-reader.h": "",
    "app/meson.build": "folders = [\n  'editor',\n  'window',\n]\n",
    "app/application.h": '#include "window/window.h"\n',
    "app/resources.h": "",
    "app/cli/cli.h": '#include "io/kra/kra.h"\n',
    "app/editor/editor.h": '#include "doc/doc.h"\n',
    "app/window/window.h": '#include "editor/editor.h"\n#include "resources.h"\n#include <adwaita.h>\n',
}


@pytest.fixture
def tree(tmp_path):
    for name, text in TREE.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path


def test_sound_layers_pass(tree):
    assert find_faults(tree) == []


@pytest.mark.parametrize("source, header, fault", [
    ("libanim/base/a.c", '"doc/doc.h"', "libanim/base must not include libanim/doc/doc.h"),
    ("libanim/base/a.c", '"../doc/doc.h"', "libanim/base must not include libanim/doc/doc.h"),
    ("libanim/io/a.c", '"editor/editor.h"', "libanim/io must not include app/editor/editor.h"),
    ("libanim/doc/a.c", "<gdk/gdk.h>", "libanim/doc must do without the toolkit's gdk/gdk.h"),
    ("libanim/io/kra/a.c", '"io/svg/svg-reader.h"', "libanim/io/svg/svg-reader.h is private to its folder"),
    ("libanim/io/a.c", '"io/clips/clip-private.h"', "libanim/io/clips/clip-private.h is private to its folder"),
    ("app/cli/a.c", '"editor/editor.h"', "app/cli must not include app/editor/editor.h"),
    ("app/editor/a.c", "<adwaita.h>", "app/editor must do without the toolkit's adwaita.h"),
    ("app/editor/a.c", '"window/window.h"', "app/editor must not include app/window/window.h"),
    ("app/window/a.c", '"application.h"', "app/window must not include app/application.h"),
])
def test_a_wrong_include_is_found(tree, source, header, fault):
    (tree / source).write_text(f"/* First. */\n#include {header}\n")
    assert find_faults(tree) == [f"{source}:2: {fault}"]


def test_a_folder_needs_a_place_in_the_order(tree):
    (tree / "libanim/new").mkdir()
    (tree / "libanim/new/a.c").write_text("")
    assert find_faults(tree) == ["libanim/new/a.c:1: its folder is not listed in libanim/meson.build"]


def test_a_use_without_an_include_is_found(tree):
    build = tree / "build"
    for library, objects in {
        "libanim/libanim.a": {"base_a.c.o": "extern int high; int *low = &high;", "doc_b.c.o": "int high = 1;"},
        "app/libapp.a": {"window_c.c.o": "extern int high; int *shown = &high;"},
    }.items():
        (build / library).parent.mkdir(parents=True)
        for name, code in objects.items():
            subprocess.run(["cc", "-xc", "-c", "-o", name, "-"], input=code, text=True, cwd=build, check=True)
        subprocess.run(["ar", "rc", library, *objects], cwd=build, check=True)
    assert find_faults(tree, build) == ["libanim/base/a.c:1: libanim/base must not use high of libanim/doc"]
