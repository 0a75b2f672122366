"""Text formats read the same however they were saved and named, and in any locale."""
import codecs
import os
import shutil
import subprocess
import zipfile

import pytest
from clips import SAMPLES
from exchange_files import write_mouths
from gltf_files import Gltf
from krita_files import rezip
from locales import make_locale
from programs import DATA, cli

TEXT = (".json", ".lua", ".asset", ".fmtion", ".svg", ".gltf", ".oca", ".xdts", ".xml", ".dat", ".tsv")


def copied(name, main=""):
    def make(folder):
        (shutil.copytree if main else shutil.copy)(DATA / name, folder / name.split("/")[-1])
        return folder / name.split("/")[-1] / main
    return make


def converted(name):
    def make(folder):
        cli("convert", DATA / "version-2.pegbar", folder / name)
        return folder / name / name if name.endswith(".oca") else folder / name
    return make


def stf_json(folder):
    data = (SAMPLES / "stf/hop_layout_a.stf").read_bytes()
    text = data[data.index(b'{"'):][:int.from_bytes(data[16:24], "little")]
    (folder / "a.json").write_bytes(text.replace(b", ", b",\n"))
    return folder / "a.json"


SOURCES = {
    "pegbar": copied("version-2.pegbar"), "kra": copied("krita/opacity-curves.kra"), "svg": copied("svg/sampler.svg"),
    "oca": converted("a.oca"), "xdts": converted("a.xdts"), "ora": converted("a.ora"),
    "psx": copied("clips/psx/door_open.asset"), "fmtion": copied("clips/fmtion/fair.fmtion"), "stf": stf_json,
    "bedrock": copied("clips/bedrock", "animations/item/lever.animation.json"),
    "gwo": copied("clips/gwo/clean", "weapons/firearms/shotgun.json"),
    "gltf": lambda folder: Gltf({"translation": [0.5, 0, 0]}).clip(
        "a", (0, "scale", [0, 4], [[1, 1, 1], [1.5, 2.5, 1]])).save(folder / "a.gltf"),
    "papagayo": copied("lip-sync/line.dat"), "rhubarb": copied("lip-sync/line.tsv"),
}


@pytest.fixture(scope="session")
def german(tmp_path_factory):
    """An environment in which numbers have a decimal comma."""
    env = {**os.environ, **make_locale(tmp_path_factory.mktemp("locale"), "de_DE", "en")}
    assert subprocess.check_output(["locale", "decimal_point"], env=env) == b",\n"
    return env


def as_on_windows(data):
    return codecs.BOM_UTF8 + data.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n")


def save_as_on_windows(folder):
    for path in [path for path in folder.rglob("*") if path.is_file()]:
        if zipfile.is_zipfile(path):
            rezip(path, folder / "new", lambda name, data: (name, as_on_windows(data) if name.endswith(TEXT) else data))
            (folder / "new").replace(path)
        elif path.suffix in TEXT:
            path.write_bytes(as_on_windows(path.read_bytes()))


def picture(source, folder, **options):
    cli("render", source, "-o", folder / "#.png", "--frames", "3-3", "--size", "64x36", **options)
    return (folder / "3.png").read_bytes()


def reading(source, folder, is_lip_sync, **options):
    """Its curves, or the keys that a lip-sync file makes."""
    if is_lip_sync:
        shot = write_mouths(folder / "mouths.oca", "rest")
        cli("lip-sync", shot, source, folder / "a.pegbar", "--layer", "Mouth", **options)
        return cli("info", folder / "a.pegbar", "--json", **options).stdout
    return cli("tracks", source, "--json", "--at=1,3", **options).stdout


@pytest.mark.parametrize("case", SOURCES)
def test_it_reads_the_same(case, german, tmp_path):
    (tmp_path / "in").mkdir()
    source = SOURCES[case](tmp_path / "in")
    is_lip_sync = case in ("papagayo", "rhubarb")

    def read(**options):
        return reading(source, tmp_path / "out", is_lip_sync, **options)
    expected, seen = read(), is_lip_sync or picture(source, tmp_path / "out")
    save_as_on_windows(tmp_path / "in")
    assert read(env=german) == expected and (is_lip_sync or picture(source, tmp_path / "out", env=german) == seen)
    for extension in (source.suffix.upper(), ".gltf", ".fmtion", ".oca", ".dat"):
        source = source.rename(source.with_suffix(extension))
        assert read() == expected, extension


def test_an_svg_in_utf_16(tmp_path):
    source = DATA / "svg/lettering.svg"
    (tmp_path / "lettering.svg").write_text(source.read_text(), "utf-16")
    assert picture(tmp_path / "lettering.svg", tmp_path) == picture(source, tmp_path)


@pytest.mark.parametrize("source, name, options", [
    *(("version-2.pegbar", f"a.{extension}", []) for extension in ("pegbar", "kra", "ora", "oca", "xdts")),
    *(("version-2.pegbar", f"a.{extension}", ["--layer", "ball"]) for extension in ("gltf", "asset")),
    ("svg/sampler.svg", "a.kra", []), ("version-7.pegbar", "a.pegbar", [])])
def test_it_writes_the_same_in_any_locale(source, name, options, german, tmp_path):
    def written(folder, **more):
        cli("convert", DATA / source, folder / name, *options, **more)
        if not zipfile.is_zipfile(folder / name):
            return [path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file()]
        with zipfile.ZipFile(folder / name) as archive:
            return [archive.read(entry) for entry in archive.namelist() if entry.endswith(TEXT)]
    assert written(tmp_path / "de", env=german) == written(tmp_path / "en") != []
