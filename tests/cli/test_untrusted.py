"""No file makes Pegbar fetch, expand an entity or write outside the chosen folder, and names stay text."""
import json
import socket
import zipfile
from urllib.parse import quote
from xml.etree import ElementTree
from xml.sax.saxutils import escape

import pytest
import scenes
from clips import SAMPLES, clips
from exchange_files import RED, oca_frame, oca_layer, picture, write_oca, write_ora
from gltf_files import Gltf
from krita_files import replace_in, write_kra
from native_files import paint, write_document, write_native, write_zip
from programs import DATA, cli, info, render

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8">{}</svg>'
NAMES = ["<b>&amp;%s%n</b>", "../../up", "/root", "..", "a\"b'c\\d", "]]><!--", "$(x) `y` #1", "線 ش ש e\u0301 🦊"]


def text(path, content):
    path.write_text(content)
    return path


def files(folder):
    return sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())


def moving(name="a"):
    return Gltf({"name": name}).clip(name, (0, "translation", [0, 1], [[0, 0, 0], [1, 0, 0]]))


# Each makes a file that refers to a URL.
LINKING = {
    "svg": lambda folder, url: text(folder / "a.svg", (
        f'<?xml-stylesheet href="{url}"?><!DOCTYPE svg SYSTEM "{url}">' + SVG.format(
            f'<style>@import url({url});</style><image href="{url}"/><use href="{url}#a"/>'
            f'<include xmlns="http://www.w3.org/2001/XInclude" href="{url}"/>'
            f'<path d="M0 0H5V5" fill="url({url}#a)"/>'))),
    "svg-entity": lambda folder, url: text(
        folder / "a.svg", f'<!DOCTYPE svg [<!ENTITY e SYSTEM "{url}">]>' + SVG.format("<text>&e;</text>")),
    "svg-parameter-entity": lambda folder, url: text(
        folder / "a.svg", f'<!DOCTYPE svg [<!ENTITY % e SYSTEM "{url}"> %e;]>' + SVG.format("")),
    "kra-doctype": lambda folder, url: replace_in(
        write_kra(folder / "b.kra", lambda kra: []), folder / "a.kra", "maindoc.xml", b"DOCTYPE DOC",
        f'DOCTYPE DOC SYSTEM "{url}"'.encode()),
    "kra-file-layer": lambda folder, url: write_kra(
        folder / "a.kra", lambda kra: [kra.node("filelayer", "plate", "layer1", source=url)]),
    "kra-sound": lambda folder, url: replace_in(
        write_kra(folder / "b.kra", lambda kra: []), folder / "a.kra", "maindoc.xml", b"</IMAGE>",
        f'<audio><masterChannelPath type="value" value="{url}"/></audio></IMAGE>'.encode()),
    "pegbar-reference": lambda folder, url: write_native(folder / "a.pegbar", (
        f'<layer kind="reference" id="2"><param name="exported" value="1"/><link path="{url}" absolute="{url}">'
        '<media type="video" width="8" height="8" seconds="1" rate="24"/></link></layer>')),
    "oca": lambda folder, url: write_oca(folder / "a.oca", oca_layer("Ink", oca_frame(0, 6, url))),
    "ora": lambda folder, url: write_ora(folder / "a.ora", f'<layer src="{url}"/>', {}),
    "gltf": lambda folder, url: moving().save(folder / "a.gltf", url),
    "fmtion": lambda folder, url: scenes.write(folder, scenes.scene(scenes.shape("image", "a", src=url))),
    "gwo": lambda folder, url: text(folder / "a.json", json.dumps({"gltf_model": url, "animation_sources": [url]})),
    "hls": lambda folder, url: text(
        folder / "a.m3u8", f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{url}\n#EXT-X-ENDLIST\n"),
    "concat": lambda folder, url: text(folder / "a.mp4", f"ffconcat version 1.0\nfile '{url}'\n"),
}


@pytest.mark.parametrize("case", LINKING)
def test_nothing_is_fetched(case, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        source = LINKING[case](tmp_path, f"http://127.0.0.1:{server.getsockname()[1]}/a.png")
        done = cli("render", source, "-o", tmp_path / "out/#.png", "--frames", "0-0", status=None, timeout=60)
        assert done.returncode in (0, 1)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize("declaration", ['e "b"', 'e SYSTEM "other.txt"', '% e "b"'])
@pytest.mark.parametrize("make", [
    lambda path, doctype: write_document(path, doctype + "<pegbar/>"),
    lambda path, doctype: write_zip(path, {"mimetype": "application/x-krita", "maindoc.xml": doctype + "<DOC/>"}),
    lambda path, doctype: write_zip(path, {"stack.xml": doctype + '<image w="8" h="8"/>'}),
], ids=["pegbar", "kra", "ora"])
def test_a_document_that_declares_entities_is_refused(make, declaration, tmp_path):
    source = make(tmp_path / "a", f"<!DOCTYPE a [<!ENTITY {declaration}>]>")
    assert "declares XML entities" in cli("info", source, status=1).stderr


def test_the_entities_of_an_svg_are_not_expanded(tmp_path):
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    source = text(tmp_path / "a.svg", f'<!DOCTYPE svg [<!ENTITY e0 "secret">{laughs}]>' + SVG.format(
        '<text id="&e0;&e12;">a&e0;b&e12;&lt;</text>'))
    assert "entities are not expanded" in cli("convert", source, tmp_path / "a.pegbar").stderr
    with zipfile.ZipFile(tmp_path / "a.pegbar") as saved:
        xml = saved.read("document.xml").decode()
    assert "secret" not in xml and "a&amp;b&amp;&lt;" in xml


def test_an_svg_whose_namespaces_are_entities_loses_nothing(tmp_path):
    source = text(tmp_path / "a.svg", (
        '<!DOCTYPE svg [<!ENTITY svg "http://www.w3.org/2000/svg"><!ENTITY link "http://www.w3.org/1999/xlink">'
        '<!ENTITY ai "http://ns.adobe.com/AdobeIllustrator/10.0/">]><svg xmlns="&svg;" xmlns:xlink="&link;" '
        'xmlns:i="&ai;" width="8" height="8"><defs><rect id="r" width="8" height="8" fill="red"/></defs>'
        '<g i:extraneous="self"><use xlink:href="#r"/></g><i:pgf/></svg>'))
    assert info(source)["warnings"] == [] and tuple(render(source, tmp_path)[0][4, 4]) == RED


@pytest.fixture
def named(tmp_path):
    """A shot with a layer, a drawing and a marker of each name."""
    quoted = [escape(name, {'"': "&quot;"}) for name in NAMES]
    body = "".join(f'<marker time="{n}/24" name="{name}"/>' + paint(n + 1, name).replace('name="1"', f'name="{name}"')
                   for n, name in enumerate(quoted))
    return write_native(tmp_path / "<&%s \"線'>.pegbar", body, frames=len(NAMES))


@pytest.mark.parametrize("extension", ["pegbar", "kra", "ora", "oca"])
def test_names_come_back_as_they_were(named, extension, tmp_path):
    written = tmp_path / f"out/<&%s \"線'>.{extension}"
    cli("convert", named, written)
    assert [layer["name"] for layer in info(written)["layers"]][::-1][-len(NAMES):] == NAMES


@pytest.mark.parametrize("command, name, options", [
    *(("convert", f"a.{extension}", []) for extension in ("pegbar", "kra", "ora", "oca", "xdts")),
    *(("render", name, ["--passes"]) for name in ("#.png", "a.gif", "a.json", "a.mkv"))])
def test_names_lead_nowhere_and_break_no_markup(named, command, name, options, tmp_path):
    folder = tmp_path / "one/two/three"
    cli(command, named, *["-o"] * (command == "render"), folder / name, *options)
    written = [tmp_path / path for path in files(tmp_path) if path.name != named.name]
    assert len(written) >= (len(NAMES) if options else 1) and all(folder in path.parents for path in written)
    for path in written:
        if path.suffix in (".json", ".oca", ".xdts"):
            assert json.loads(path.read_text()[path.read_text().index("{"):])
        elif zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                assert not any(".." in entry or entry.startswith("/") for entry in archive.namelist())
                assert all(ElementTree.fromstring(archive.read(entry)).tag
                           for entry in archive.namelist() if entry.endswith(".xml"))


@pytest.mark.parametrize("extension", ["gltf", "glb", "asset"])
def test_a_layers_name_stays_text_in_its_clip(extension, tmp_path):
    name = " ".join(NAMES)
    moves = '<param name="offset"><key time="0" segment="linear" value="0 0"/><key time="1" value="9 9"/></param>'
    layer = paint(1, escape(name, {'"': "&quot;"})).replace("<sheet", moves + "<sheet")
    cli("convert", write_native(tmp_path / "a.pegbar", layer, 24), tmp_path / f"a.{extension}", "--layer", name)
    assert {track["target"] for track in clips(tmp_path / f"a.{extension}")[0]["tracks"]} == {name}


@pytest.mark.parametrize("name", ["../up.bin", "a/../../up.bin", "ABSOLUTE/up.bin"])
def test_a_rigs_files_cannot_be_named_out_of_their_folder(name, tmp_path):
    cli("convert", SAMPLES / "psx/door_open.asset", tmp_path / "a.pegbar")
    name = quote(name.replace("ABSOLUTE", str(tmp_path)))
    source = replace_in(tmp_path / "a.pegbar", tmp_path / "b.pegbar", "document.xml", b"<file ",
                        f'<file name="{name}" entry="mimetype"/><file '.encode())
    assert "“name”" in cli("convert", source, f"{tmp_path}/out/", status=1).stderr
    assert [str(path) for path in files(tmp_path)] == ["a.pegbar", "b.pegbar"]


def test_a_link_in_an_earlier_oca_is_not_followed(tmp_path):
    target, elsewhere = tmp_path / "a.oca", tmp_path / "elsewhere"
    cli("convert", write_native(tmp_path / "a.pegbar", paint(1, "Ink")), target)
    (target / "Ink").rename(elsewhere)
    (target / "Ink").symlink_to(elsewhere)
    before = files(elsewhere)
    assert "link" in cli("convert", write_native(tmp_path / "a.pegbar", paint(1, "Ink", (0, 1)), 2), target,
                         status=1).stderr
    cli("convert", write_native(tmp_path / "a.pegbar", paint(1, "Paint")), target)
    assert files(elsewhere) == before != []


def test_an_earlier_list_of_files_removes_none_outside(tmp_path):
    source, target = write_native(tmp_path / "a.pegbar", paint(1, "Ink")), tmp_path / "a.oca"
    cli("convert", source, target)
    checksum, name = (target / ".a.oca.files").read_text().split()
    (tmp_path / "mine.png").write_bytes((target / name).read_bytes())
    text(target / ".a.oca.files", f"{checksum} ../mine.png\n{checksum} {tmp_path}/mine.png\n")
    cli("convert", source, target)
    assert (tmp_path / "mine.png").exists()


def test_an_earlier_sheet_of_endless_brackets_is_replaced(tmp_path):
    picture(tmp_path / "a.png", RED)
    sheet = text(tmp_path / "a.json", '{"a":' * 1000000)
    cli("render", DATA / "version-3.pegbar", "-o", sheet, "--skip-existing")
    assert json.loads(sheet.read_text())["frames"]
