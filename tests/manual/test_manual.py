"""The README and the manual: their commands run as they are printed, and their links lead somewhere."""
import os
import re
import shlex
import shutil
import subprocess

import pytest
from clips import SAMPLES, insert_layer, param
from exchange_files import write_mouths
from programs import CLI, DATA, ROOT, cli

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

# What stands for each capital word of a synopsis. Its optional parts are left out.
PLACEHOLDERS = {"thumbnail INPUT OUTPUT": "thumbnail INPUT out.png",
                "INPUT": "shot.pegbar", "-o OUTPUT": "-o out.gif", "OUTPUT": "out.kra", "MOUTHS": "line.tsv",
                "--layer NAME": "--layer Mouth"}

SOURCES = {"rifle.glb": SAMPLES / "gwo/clean/assets/demo/gltf/animations/shotgun.anim.glb",
           "my_pack": SAMPLES / "gwo/clean", "animations": SAMPLES / "bedrock/animations",
           "geo": SAMPLES / "bedrock/geo",
           "lever.animation.json": SAMPLES / "bedrock/animations/item/lever.animation.json",
           "fair.fmtion": SAMPLES / "fmtion/fair.fmtion", "avatar.stf": SAMPLES / "stf/all_features.stf",
           "intro.asset": SAMPLES / "psx/intro_cutscene.asset", "door_open.asset": SAMPLES / "psx/door_open.asset",
           "scene_0.splashpack": SAMPLES / "psx/scene_v21.splashpack", "line.tsv": DATA / "lip-sync/line.tsv",
           "shot.kra": DATA / "krita/holds.kra", "NAME.journal": DATA / "version-1.journal"}


def commands_of(page):
    """Indented ones, and those in backquotes that name a file."""
    text = page.read_text().replace("\\\n", "")
    shown = re.findall(r"(?m)^ {4,}((?:\S*pegbar-cli|parallel) .*)", text)
    return shown + re.findall(r"`(pegbar-cli [^`]*\w\.\w[^`]*)`", text)


def make_shot(folder, command):
    """A small shot with all that the examples ask for; or the clips of the file that the command saves back."""
    words = shlex.split(command, comments=True)
    shot = folder / next((word for word in words if word.endswith(".pegbar")), "shot.pegbar")
    if words[1:3] == ["convert", shot.name] and words[3].rstrip("/") in SOURCES.keys() - {"shot.kra"}:
        cli("convert", folder / words[3], shot)
        (shutil.rmtree if (folder / words[3]).is_dir() else os.remove)(folder / words[3])
        return
    cli("convert", write_mouths(folder / "made.oca", "A", "B", "D", "X"), shot)
    insert_layer(shot, '<layer kind="group" id="97" name="Paper"/>')
    insert_layer(shot, '<layer kind="group" id="98" name="Ball">'
                 + param("offset", (0, "linear", "0 0"), ("1", "hold", "20 -5")) + "</layer>")
    insert_layer(shot, '<export format="gif" path="again.gif" absolute="/gone/again.gif"/>')
    if "--wav" in command:
        cli("convert", DATA / "version-5 media/line.wav", shot)
    if "c012.xdts" in command:
        cli("convert", shot, folder / "c012.xdts")
    if shot.name == "broken.pegbar":
        shot.write_bytes(shot.read_bytes()[:-30])


@pytest.mark.parametrize("command", [command for page in PAGES for command in commands_of(page)])
def test_a_command_runs(command, tmp_path):
    for name, source in SOURCES.items():
        (shutil.copytree if source.is_dir() else shutil.copy)(source, tmp_path / name)
    command = re.sub(r" +\[.*", "", command).replace("build/app/cli/", "")
    command = re.sub(r"--sshlogin \S+", "--will-cite --halt now,fail=1", command)  # there is only this machine
    for placeholder, example in PLACEHOLDERS.items():
        command = command.replace(placeholder, example)
    make_shot(tmp_path, command)
    before = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}
    done = subprocess.run(["bash", "-c", command], cwd=tmp_path, capture_output=True, text=True,
                          env={**os.environ, "HOME": str(tmp_path), "PATH": f"{CLI.parent}:{os.environ['PATH']}"})
    assert done.returncode == 0, done.stderr
    assert done.stdout or done.stderr or before != {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}


def test_the_dev_script_has_the_commands_that_are_shown():
    usage = subprocess.run([ROOT / "dev"], capture_output=True, text=True).stderr
    shown = {name for page in PAGES for name in re.findall(r"\./dev ([a-z-]+)", page.read_text())}
    assert shown == set(re.findall(r"\./dev ([a-z-]+)", usage))


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists() and (not anchor or anchor in anchors_of(target)), f"{name}#{anchor}"


def test_the_readme_leads_to_every_page():
    linked = set(re.findall(r"\(docs/([^)#]*\.md)", PAGES[0].read_text()))
    assert linked == {page.name for page in PAGES[1:]}
