"""All the text for users can reach a translator."""
import re
import subprocess

import pytest
from programs import ROOT

# What gives text away, by the ending of a file's name.
MARKS = {
    (".c", ".h"): r"\b(N?C?_|ngettext) ?\(",
    ".ui": "translatable=",
    ".gschema.xml": "<summary>",
    ".desktop.in": "(?m)^Name=",
    ".xml.in": "<summary>|<comment>",  # AppStream data and MIME types
}
LISTED = (ROOT / "po/POTFILES").read_text().splitlines()


def has_text(path):
    return any(path.name.endswith(ending) and re.search(mark, path.read_text()) for ending, mark in MARKS.items())


def test_potfiles_lists_every_file_with_text_in_order():
    paths = [path for folder in ("app", "data", "libanim") for path in (ROOT / folder).rglob("*")]
    assert LISTED == sorted(str(path.relative_to(ROOT)) for path in paths if has_text(path))


def test_gettext_finds_text_in_each_file_that_is_not_code():
    files = [name for name in LISTED if not name.endswith((".c", ".h"))]
    done = subprocess.run(["xgettext", "--from-code=UTF-8", "--add-location=file", "--no-wrap", "-o", "-", *files],
                          cwd=ROOT, capture_output=True, text=True, check=True)
    assert done.stderr == ""
    assert set(" ".join(re.findall("(?m)^#: (.*)", done.stdout)).split()) == set(files)


@pytest.mark.parametrize("name", ["pegbar.pot", *(f"{code}.po" for code in (ROOT / "po/LINGUAS").read_text().split())])
def test_a_catalogue_has_all_the_text_and_no_more(name, tmp_path):
    """./dev translations brings them up to date."""
    fresh, catalogue = tmp_path / "fresh.pot", ROOT / "po" / name
    keywords = ["-k_", "-kN_", "-kC_:1c,2", "-kNC_:1c,2", "-kg_dngettext:2,3"]
    subprocess.run(["xgettext", "--from-code=UTF-8", *keywords, "-o", fresh, *LISTED], cwd=ROOT, check=True)
    is_template = catalogue.suffix == ".pot"
    for command in (["msgcmp", *["--use-untranslated"] * is_template, catalogue, fresh],
                    ["msgcmp", "--use-untranslated", fresh, catalogue],
                    ["msgfmt", *["--check"] * (not is_template), "-o", tmp_path / "out.mo", catalogue]):
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
