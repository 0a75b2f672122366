"""Random actions and strokes in the real window; see random-use/main.c. ./dev random-use runs it under sanitizers."""
import json
import os
import re
import shutil
import subprocess
import zipfile

from programs import BUILD, DATA, cli

NAME = "<i>Zq_Qz & %s/.. 線"

# So that a sanitizer's report comes with the last steps, and a warning with a stack.
ABORTING = {name: os.environ.get(name, "") + ":abort_on_error=1:handle_abort=1"
            for name in ("ASAN_OPTIONS", "UBSAN_OPTIONS")}

# The least of each in 1,000 steps: a small part of what is usual.
LEAST = {"edits": 50, "strokes": 5, "loads": 2, "saves": 0.25, "exports": 0.5, "frames played": 1,
         "steps while playing": 100, "steps while exporting": 2}


def copy_document(source, folder):
    """The absolute paths that it remembers are moved into the folder, since it may be told to write to them."""
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(folder / source.name, "w") as new:
        for entry in old.infolist():
            data = old.read(entry)
            if entry.filename == "document.xml":
                data = data.replace(b' absolute="/', b' absolute="%s/' % bytes(folder))
            new.writestr(entry, data)


def copy_renamed(source, target, pattern):
    """Adds NAME to each name that the pattern's first group runs up to the end of."""
    target.write_text(re.sub(pattern, lambda found: found[1] + NAME, source.read_text()))


def make_inputs(home):
    folder = home / "in"
    (home / "out").mkdir()
    shutil.copytree(DATA, folder)
    for source in DATA.glob("*.pegbar"):
        copy_document(source, folder)
    odd = folder / NAME.replace("/", "")
    odd.mkdir()
    for source in "krita/holds.kra", "svg/sampler.svg", "version-3.png", "version-5 media/line.wav":
        shutil.copy(DATA / source, odd / f"{odd.name}{(DATA / source).suffix}")
    copy_renamed(DATA / "clips/fmtion/fair.fmtion", odd / "fair.fmtion", r'("name": "[^"]*)')
    copy_renamed(DATA / "clips/psx/faulty.asset", odd / "faulty.asset", r"(Name: \w+)")
    (odd / "palette.gpl").write_text(f"GIMP Palette\nName: {NAME}\n255 0 0 {NAME}\n0 0 255 Blue\n")
    (odd / "mouths.tsv").write_text("0.00\tA\n0.20\tB\n0.45\tX\n")
    (odd / f"{odd.name}.myb").write_text('{"version": 3, "settings": {"opaque": {"base_value": 1, "inputs": {}}}}')


def test_random_use(desktop, sound_server, tmp_path, pytestconfig):
    seed, first, steps = map(pytestconfig.getoption, ("seed", "first_step", "steps"))
    make_inputs(tmp_path)
    done = subprocess.run(
        [BUILD / "tests/gui/random-use/use-at-random", f"--seed={seed}", f"--first={first}", f"--steps={steps}"],
        cwd=tmp_path, capture_output=True, text=True, errors="replace",
        env={**desktop.env, "HOME": str(tmp_path), "PULSE_SERVER": sound_server.address, "GTK_A11Y": "none",
             "G_SLICE": "always-malloc", **ABORTING})
    assert done.returncode == 0, done.stderr
    counts = json.loads(done.stdout)
    print(counts)
    assert {name: counts[name] for name, least in LEAST.items() if counts[name] < least * steps // 1000} == {}
    assert counts["actions not run"] < 10 or steps < 20000  # each has its turn, but may be disabled every time
    for saved in tmp_path.glob("out/*.pegbar"):
        cli("info", saved)
