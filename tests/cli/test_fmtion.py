""".fmtion scenes: their values, graphs, report, and the files that people save."""
import json
import os
import re

import numpy as np
import pytest

from clips import clips
from programs import cli, info, render
from scenes import SCENES, scene, shape, track, write

EXPECTED = json.loads((SCENES / "expected.json").read_text())["files"]
DOT = shape("circle", "dot", 50, 40, radius=10, fill="red")


def tracks(path, times, *options):
    """Of every scene and clip, by target and property."""
    done = cli("tracks", path, "--json", "--seconds=" + ",".join(str(ms / 1000) for ms in times), *options)
    return {(each["target"], each["property"]): each for clip in json.loads(done.stdout)["clips"]
            for each in clip["tracks"]}


def values(path, times, target, name):
    return [value[0] for value in tracks(path, times)[target, name]["values"]]


def node(name, kind, inputs=None, **params):
    return {"id": name, "type": kind, "params": params, "inputs": inputs or {}}


def graph(*nodes):
    """Its last node's value is the dot's x."""
    writing = node("w", "propertyWrite", {"value": nodes[-1]["id"] + ".value"}, objectId="dot", property="x")
    return scene(DOT, duration=4000, graph={"nodes": [*nodes, writing]})


@pytest.mark.parametrize("name", [name for name, file in EXPECTED.items() if "tracks" in file])
@pytest.mark.parametrize("suffix", [".fmtion", ".pegbar"])
def test_expected_values(name, suffix, tmp_path):
    cli("convert", SCENES / name, tmp_path / f"copy{suffix}")
    found = tracks(tmp_path / f"copy{suffix}", EXPECTED[name]["times_ms"])
    unmatched = [np.array(each["values"]) for each in found.values()]
    for label, wanted in EXPECTED[name]["tracks"].items():
        wanted = wanted["values"] if isinstance(wanted, dict) else wanted
        is_colour = isinstance(wanted[0], str)
        wanted = np.array([[*bytes.fromhex(value[1:]), 255] if is_colour else [value] for value in wanted])
        fits = [got.shape == wanted.shape and np.allclose(got, wanted, 0, 1 if is_colour else 1e-3)
                for got in unmatched]
        assert any(fits), label
        del unmatched[fits.index(True)]


def test_easings_stay_easings():
    assert {each["keys"] for each in tracks(SCENES / "easings.fmtion", [0]).values()} == {2}


@pytest.mark.parametrize("source", sorted(SCENES.glob("*.fmtion")), ids=lambda path: path.stem)
def test_an_unedited_file_comes_back_byte_for_byte(source, tmp_path):
    cli("convert", source, tmp_path / "shot.pegbar")
    cli("convert", tmp_path / "shot.pegbar", tmp_path / "back.fmtion")
    assert (tmp_path / "back.fmtion").read_bytes() == source.read_bytes()
    direct, kept = render(source, tmp_path / "a"), render(tmp_path / "shot.pegbar", tmp_path / "b")
    assert np.array_equal(list(direct.values()), list(kept.values()))


def test_scenes_by_name(tmp_path):
    assert len(render(SCENES / "rig.fmtion", tmp_path / "first")) == 48
    frames = render(SCENES / "rig.fmtion", tmp_path / "second", "--clip", "Reach")
    assert len(frames) == 24 and frames[0][160, 180].tolist() == [0xa0, 0x20, 0x20, 255]
    done = cli("render", SCENES / "rig.fmtion", "--clip", "Walk", "-o", tmp_path / "#.png", status=None)
    assert done.returncode and "Walk" in done.stderr and "Reach" in done.stderr


@pytest.mark.parametrize("own, meta, last_key, count", [(1001, 3000, 0, 6), (None, 3000, 0, 15), (None, None, 410, 3),
                                                        (None, None, 0, 1)])
def test_length(own, meta, last_key, count, tmp_path):
    made = scene(DOT, duration=own, tracks=[track("dot", "x", (0, 1), (last_key, 2))])
    assert len(render(write(tmp_path, made, meta={"duration": meta}), tmp_path / "frames")) == count


def test_keys_out_of_order_at_one_time_and_twice(tmp_path):
    keys = (600, 9), (200, 1), (400, 3), (400, 7)
    path = write(tmp_path, scene(DOT, tracks=[track("dot", "x", (0, 99)), track("dot", "x", *keys)]))
    assert values(path, [0, 300, 400, 500, 900], "dot", "x") == pytest.approx([1, 2, 7, 8, 9], abs=1e-4)


@pytest.mark.parametrize("clock, wanted", [
    (node("c", "timeline", duration=2, delay=0.5), [0, 0, 37.5, 87.5, 100]),
    (node("c", "timeline", duration=2, timeScale=2), [0, 25, 100, 100, 100]),
    (node("c", "timeline", iterations=0), [0, 25, 25, 25, 25]),
    (node("c", "timeline", iterations=2), [0, 25, 25, 100, 100]),
    (node("c", "timeline", iterations=0, pingPong=True), [0, 25, 75, 25, 75]),
    (node("c", "timeInput", duration=500, delay=1000, loop=True), [0, 0, 50, 50, 50]),
    (node("c", "scrollProgress"), [0, 6.25, 31.25, 56.25, 81.25]),
])
def test_clocks(clock, wanted, tmp_path):
    path = write(tmp_path, graph(clock, node("t", "tween", {"progress": "c.progress"}, to=100)))
    assert values(path, [0, 250, 1250, 2250, 3250], "dot", "x") == pytest.approx(wanted, abs=1e-3)


def test_wires_in_a_ring(tmp_path):
    ring = node("a", "tween", {"progress": "b.value"}), node("b", "tween", {"progress": "a.value"})
    path = write(tmp_path, graph(*ring))
    assert any("in a loop" in line for line in info(path)["warnings"])


def test_a_page_without_a_scene(tmp_path):
    item = {"selector": "h1 > .a&b", "from": {"y": "40px", "opacity": 0}, "to": {"y": 0}, "delay": 100, "duration": 200}
    path = write(tmp_path, dom=[item])
    assert values(path, [0, 200, 300], "h1 > .a&b", "y") == pytest.approx([40, 20, 0])
    assert values(path, [0, 200, 300], "h1 > .a&b", "opacity") == pytest.approx([0, 0.5, 1])


def test_a_page_may_animate_a_property_twice(tmp_path):
    path = write(tmp_path, dom=[{"selector": "h1", "from": {"y": 50}, "to": {"y": 0}},
                                {"selector": "h1", "from": {"y": 0}, "to": {"y": -50}, "delay": 2000}])
    assert [each["values"] for each in clips(path, "--seconds=0.5,2.5")[0]["tracks"]] == [[[25], [0]], [[0], [-25]]]


def test_all_that_is_skipped_is_listed(tmp_path):
    made = scene(DOT, shape("hologram", "ghost"), textAnimators=[{}], pathFollowTracks=[{}],
                 tracks=[track("dot", "x", (0, 0, "wiggle"), (9, 1)), track("nobody", "x", (0, 0), (9, 1))],
                 effects=[{"type": "sparkle"}], graph={"nodes": [node("n", "particleEmitter")]})
    path = write(tmp_path, made, lottie=[{}], listeners=[{}], assets={"audio": [{"id": "a"}], "fonts": [{"id": "f"}]})
    report = "\n".join(info(path)["warnings"])
    words = "hologram textAnimators pathFollowTracks wiggle nobody sparkle particleEmitter lottie listeners audio fonts"
    assert [word for word in words.split() if word not in report] == []
    assert info(write(tmp_path, scene(DOT), lottie=[], listeners=[]))["warnings"] == []


@pytest.mark.parametrize("switch, word", [(True, "true"), (False, "false")])
def test_a_switch_in_place_of_a_number_is_quoted_as_it_is_written(switch, word, tmp_path):
    path = write(tmp_path, scene(shape("circle", "dot", 50, 40, radius=switch)))
    assert info(path)["warnings"] == [f"The value “{word}” of “radius” is not understood, and is skipped"]


@pytest.mark.parametrize("name, change", [
    ("MARKED.FMTION", lambda text: "\ufeff" + text.replace("\n", "\r\n")),
    ("a <b> & 100%s.json", str),
    (os.fsdecode(b"d\xe9j\xe0.fmtion"), str),
    ("tight.fmtion", lambda text: json.dumps(json.loads(text), separators=(",", ":"), sort_keys=True)),
])
def test_files_as_people_save_them(name, change, tmp_path):
    source = tmp_path / name
    source.write_bytes(change((SCENES / "shapes.fmtion").read_text()).encode())
    assert tracks(source, [0, 700]) == tracks(SCENES / "shapes.fmtion", [0, 700])
    cli("convert", source, tmp_path / "shot.pegbar")
    cli("convert", tmp_path / "shot.pegbar", tmp_path / "back.fmtion")
    assert (tmp_path / "back.fmtion").read_bytes() == source.read_bytes()


@pytest.mark.parametrize("text, cause", [
    ('{"canvas": [{"id": "a",', "line 1"),
    ("[1, 2]", "not a document"),
    (json.dumps({"canvas": [scene(width=1e9)]}), "limit"),
    (json.dumps({"canvas": [scene(duration=1e11)]}), "limit|at most"),
    (json.dumps({"canvas": [scene()] * 1001}), "at most"),
    (json.dumps({"canvas": [scene(*[{"type": "circle"}] * 50001)]}), "at most"),
], ids=["cut", "list", "wide", "long", "scenes", "objects"])
def test_refusals_name_the_file_and_the_cause(text, cause, tmp_path):
    (tmp_path / "bad.fmtion").write_text(text)
    assert re.search(f"bad.fmtion.*({cause})", cli("info", tmp_path / "bad.fmtion", status=1).stderr, re.IGNORECASE)


def every_place(value):
    for key in (value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()):
        yield value, key
        yield from every_place(value[key])


@pytest.mark.parametrize("seed", range(12))
def test_members_of_the_wrong_type(seed, tmp_path):
    """The file is refused, or it is drawn and comes back unchanged."""
    random = np.random.default_rng(seed)
    file = json.loads((SCENES / ("fair.fmtion", "rig.fmtion")[seed % 2]).read_text())
    places = list(every_place(file["canvas"][0]))
    odd = [None, True, -1, 0, 1e30, "", "root", "pair", [], [[]], {}, {"x": "y"}]
    for index in random.choice(len(places), 12):
        container, key = places[index]
        container[key] = odd[random.integers(len(odd))]
    source = write(tmp_path, **file)
    done = cli("render", source, "--frames", "0-2", "-o", tmp_path / "#.png", status=None)
    if done.returncode:
        assert done.returncode == 1 and "made.fmtion" in done.stderr
    else:
        cli("convert", source, tmp_path / "back.fmtion")
        assert (tmp_path / "back.fmtion").read_bytes() == source.read_bytes()
