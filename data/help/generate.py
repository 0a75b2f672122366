"""generate.py PROGRAM TEMPLATE METAINFO FOLDER: writes a program's man page and its completion for three shells."""
import sys
from pathlib import Path
from xml.etree import ElementTree

import bash
import fish
import man
import usage
import zsh


def main(path, template, metainfo, folder):
    program = usage.read_program(path.resolve())
    release = ElementTree.parse(metainfo).find("releases/release")
    page = man.page(program, template.read_text("utf-8"), release.get("version"), release.get("date"))
    for name, text in [("{}.1", page), ("{}.bash", bash.script(program)), ("_{}", zsh.script(program)),
                       ("{}.fish", fish.script(program))]:
        (folder / name.format(program.name)).write_text(text, "utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
