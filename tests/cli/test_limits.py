"""Each limit of docs/limits.md that a file can pass, tried with 2 GB of address space and 10 s of processor time."""
import json
import resource
import struct
import zlib

import pytest
import scenes
from exchange_files import HEADING
from gltf_files import Gltf
from krita_files import write_kra
from native_files import paint, write_document, write_native, write_zip
from programs import CLI, DATA, cli

SANITIZED = b"__asan_init" in CLI.read_bytes()
LAYERS, GROUPS, KEYS, NODES, VALUES = 10000, 64, 3000000, 7000000, 20000000


def cap():
    """ASan reserves terabytes, and takes several times as long."""
    resource.setrlimit(resource.RLIMIT_CPU, (60 if SANITIZED else 10,) * 2)
    if not SANITIZED:
        resource.setrlimit(resource.RLIMIT_AS, (2 << 30,) * 2)


def text(path, content):
    path.write_text(content)
    return path


def many(item, count):
    return (item + ",") * (count - 1) + item


def oca(path, layers="", width=8, end=1):
    return text(path, f'{{"ocaVersion": "1.2.0", "width": {width}, "height": 8, "endTime": {end}, '
                      f'"layers": [{layers}]}}')


def xdts(path, tracks="", duration=1):
    return text(path, f'{HEADING}\n{{"timeTables": [{{"duration": {duration}, '
                      f'"fields": [{{"tracks": [{tracks}]}}]}}]}}')


def ora(path, stack="", width=8):
    return write_zip(path, {"mimetype": "image/openraster",
                            "stack.xml": f'<image w="{width}" h="8"><stack>{stack}</stack></image>'})


def svg(path, body="", width=8, before=""):
    return text(path, f'{before}<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="8">{body}</svg>')


def bedrock(path, animation):
    return text(path, f'{{"format_version": "1.8.0", "animations": {{"a": {animation}}}}}')


def asset(path, more):
    return text(path, (DATA / "clips/psx/door_open.asset").read_text() + f"  More: {more}\n")


def png(path, width):
    def chunk(kind, data):
        return struct.pack(">I4s", len(data), kind) + data + struct.pack(">I", zlib.crc32(kind + data))
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", width, 1, 8, 0, 0, 0, 0))
                     + chunk(b"IDAT", zlib.compress(bytes(width + 1))) + chunk(b"IEND", b""))
    return path


def native_groups(path, depth):
    return write_native(path, "".join(f'<layer kind="group" id="{n + 2}">' for n in range(depth)) + paint(1)
                        + "</layer>" * depth)


def oca_groups(path, depth):
    return oca(path, '{"type": "grouplayer", "childLayers": [' * depth + '{"frames": [{"position": [1, 1]}]}'
               + "]}" * depth)


def kra_groups(path, count):
    return write_kra(path, lambda kra: [kra.node("grouplayer", "g", kra.new_file()) for _ in range(count)])


def gltf_keys(path, count):
    """A small file, since its channels share their keys."""
    file = Gltf(*[{}] * 100).clip("a", (0, "translation", range(count // 100 + 1), [[0, 0, 0]] * (count // 100 + 1)))
    file["animations"][0]["channels"] = [{"sampler": 0, "target": {"node": n, "path": "translation"}}
                                         for n in range(100)]
    return file.save(path.with_suffix(".glb"))


def bedrock_keys(path, count):
    keys = ",".join(f'"{n}": [0, 1, 2]' for n in range(10000))
    bones = ",".join(f'"b{n}": {{"position": {{{keys}}}}}' for n in range(count // 10000 + 1))
    return bedrock(path, f'{{"bones": {{{bones}}}}}')


def claiming(path, size):
    """Its last entry says that it expands to that size."""
    data = bytearray(path.read_bytes())
    for mark, offset in ((b"PK\3\4", 22), (b"PK\1\2", 24)):
        struct.pack_into("<I", data, data.rindex(mark) + offset, size)
    path.write_bytes(data)
    return path


def attributes(count, name="a"):
    return "".join(f' {name}{n}="u"' for n in range(count))


# Each makes a file with that many of something. The limit opens, and one more is refused.
EDGES = {
    "canvas-pegbar": (16384, lambda path, n: write_native(path, width=n, height=n)),
    "canvas-kra": (16384, lambda path, n: write_kra(path, lambda kra: [], size=(n, n))),
    "canvas-oca": (16384, lambda path, n: oca(path, width=n)),
    "canvas-ora": (16384, lambda path, n: ora(path, width=n)),
    "canvas-svg": (16384, lambda path, n: svg(path, width=n)),
    "canvas-fmtion": (16384, lambda path, n: scenes.write(path.parent, scenes.scene(width=n), name=path.name)),
    "canvas-png": (16384, png),
    "frames-kra": (999999, lambda path, n: write_kra(path, lambda kra: [], frames=n + 1)),
    "frames-oca": (1000000, lambda path, n: oca(path, end=n)),
    "frames-xdts": (1000000, lambda path, n: xdts(path, duration=n)),
    "layers-pegbar": (LAYERS, lambda path, n: write_native(path, "".join(paint(i + 1) for i in range(n)))),
    "layers-kra": (LAYERS, kra_groups),
    "layers-oca": (LAYERS, lambda path, n: oca(path, many("{}", n))),
    "layers-xdts": (LAYERS, lambda path, n: xdts(path, many("{}", n))),
    "layers-ora": (LAYERS, lambda path, n: ora(path, "<stack/>" * n)),
    "groups-pegbar": (GROUPS, native_groups),
    "groups-oca": (GROUPS, oca_groups),
    "groups-ora": (GROUPS, lambda path, n: ora(path, "<stack>" * n + "</stack>" * n)),
    "xml-depth": (256, lambda path, n: write_native(path, "<a>" * (n - 1) + "</a>" * (n - 1))),
    "xml-attributes": (256, lambda path, n: write_native(path, f"<a{attributes(n)}/>")),
    "json-depth": (160, lambda path, n: oca(path, '{"x": ' + "[" * (n - 3) + "]" * (n - 3) + "}")),
}

# Each makes a file that is far past a limit, in the way that costs most.
FLOODS = {
    "frames-bedrock": ("999999", lambda path: bedrock(path, '{"animation_length": 1e9}')),
    "layers-xdts": (f"{LAYERS} layers", lambda path: xdts(path, many("{}", 1000000))),
    "keys-pegbar": (f"{KEYS} keys", lambda path: write_native(
        path, paint(1).replace("</param>", "<key/>" * 6000000 + "</param>"))),
    "keys-kra": (f"{KEYS} keys", lambda path: write_kra(path, lambda kra: [kra.node(
        "grouplayer", "g", kra.new_file(), f'<channel name="opacity">{"<keyframe/>" * 1100000}</channel>')] * 9)),
    "keys-oca": (f"{KEYS} keys", lambda path: oca(path, f'{{"frames": [{many("{}", KEYS + 1)}]}}')),
    "keys-xdts": (f"{KEYS} keys", lambda path: xdts(path, many(f'{{"frames": [{many("{}", KEYS // 2)}]}}', 3))),
    "keys-gltf": ("4000000 keys", lambda path: gltf_keys(path, 4000000)),
    "keys-bedrock": ("4000000 keys", lambda path: bedrock_keys(path, 4000000)),
    "zip-entry": ("limit", lambda path: write_native(path, " " * (64 << 20))),
    "zip-entry-that-claims-more": ("limit", lambda path: claiming(write_native(path), 0xfff00000)),
    "zip-entry-that-claims-less": ("document.xml", lambda path: claiming(write_native(path, " " * (80 << 20)), 200)),
    "xml-bytes": ("64 MiB", lambda path: svg(path, " " * (64 << 20))),
    "xml-elements": (f"{NODES} elements", lambda path: write_native(path, "<a/>" * 16000000)),
    "xml-texts": (f"{NODES} elements", lambda path: svg(path, "<a/>x" * (NODES // 2))),
    "xml-instructions": (f"{NODES} elements", lambda path: svg(path, "<?a?>" * 13000000)),
    "xml-attributes": ("256 attributes", lambda path: svg(path, f'<!-- " --><a{attributes(1000000)}/>')),
    "xml-attributes-in-utf-16": ("256 attributes", lambda path: write_document(
        path, f'<a{attributes(500000, "丼丢")}/>'.encode("utf-16"))),
    "xml-in-utf-7": ("encoding", lambda path: write_document(
        path, '<?xml version="1.0" encoding="UTF-7"?><a>' + "+ADw-a/>" * 8000000)),
    "xml-value": ("10000000 bytes", lambda path: svg(path, f'<a b="{"c" * 10000001}"/>')),
    "xml-names": ("200000 different", lambda path: svg(path, "".join(f"<a{n}/>" for n in range(2000000)))),
    "xml-namespaces": ("256 namespaces", lambda path: svg(path, f"<a{attributes(250, 'xmlns:a')}>" * 250)),
    "xml-defaults": ("16 default", lambda path: svg(path, "<a/>" * 100000, before="<!DOCTYPE svg [<!ATTLIST a "
                                                    + " ".join(f'b{n} CDATA ""' for n in range(900)) + ">]>")),
    "json-bytes": ("64 MiB", lambda path: oca(path, " " * (64 << 20))),
    "json-values": (f"{VALUES} values", lambda path: oca(path, many("{}", VALUES))),
    "json-values-in-open-lists": (f"{VALUES} values", lambda path: bedrock(path, ("[" + '"",' * 9000000) * 4)),
    "json-depth-behind-a-comment": ("160 deep", lambda path: oca(path, '/* " */' + "[" * 1000000)),
    "yaml-depth": ("160", lambda path: asset(path, "[" * 1000000)),
    "yaml-values": (f"{VALUES} values", lambda path: asset(path, f"[{many('0', VALUES)}]")),
}


def assert_refused(path, cause):
    message = cli("info", path, status=1, preexec_fn=cap).stderr
    path.unlink()
    assert path.name in message and cause in message and len(message) < 2000


@pytest.mark.parametrize("case", EDGES)
def test_a_limit_opens_and_one_more_is_refused(case, tmp_path):
    limit, make = EDGES[case]
    assert "layers" in json.loads(cli("info", make(tmp_path / "most", limit), "--json", preexec_fn=cap).stdout)
    assert_refused(make(tmp_path / "more", limit + 1), str(limit))


# Parsing millions of values would take minutes under ASan.
@pytest.mark.parametrize("case", [case for case, (cause, _) in FLOODS.items()
                                  if not (SANITIZED and cause.endswith(("keys", "values")))])
def test_a_flood_is_refused(case, tmp_path):
    cause, make = FLOODS[case]
    assert_refused(make(tmp_path / "flood"), cause)


def test_many_events_at_one_time_are_joined_at_once(tmp_path):
    count = 999 if SANITIZED else 99999  # ASan measures the whole text at each search in it
    path = bedrock(tmp_path / "busy", f'{{"timeline": {{"0": [{many(json.dumps("e" * 40), count)}]}}}}')
    assert cli("tracks", path, "--json", preexec_fn=cap).stdout.count("e" * 40) == count


def test_a_large_object_does_not_slow_each_of_its_frames(tmp_path):
    members = ",".join(f'"m{n}": 0' for n in range(200000))
    frames = ",".join(f'{{"frameNumber": {n}, "fileName": "a.png"}}' for n in range(50000))
    path = oca(tmp_path / "wide", f'{{"name": "first", "frames": [{frames}], "name": "last", {members}}}')
    assert json.loads(cli("info", path, "--json", preexec_fn=cap).stdout)["layers"][0]["name"] == "last"
