"""Bedrock's .animation.json: reading, models, and writing back."""
import json
import math
import shutil

import numpy as np
import pytest

from clips import SAMPLES, channel, clips, edit
from programs import cli, info, render

SHAPES = SAMPLES / "bedrock/shapes.animation.json"
TIMES = "--seconds=" + ",".join(str(step / 37) for step in range(50))


def make(folder, bones, top=None, **members):
    path = folder / "made.animation.json"
    path.write_text(json.dumps({"format_version": "1.8.0", "animations": {"a": {"bones": bones, **members}},
                                **(top or {})},
                               indent="\t"))
    return path


def motion(path, index=0):
    return {(track["target"], track["property"]): np.array(track["values"])
            for track in clips(path, TIMES)[index]["tracks"]}


def save(source, folder, index=0, tolerance=1e-5, **edits):
    """The clip as it is written, and the notes. It must move as it did in the document."""
    document = edit(source, folder / "edited.pegbar", index, **edits)
    written = folder / "written.animation.json"
    notes = cli("convert", document, written).stderr
    wanted, got = motion(document, index), motion(written, index)
    assert wanted.keys() == got.keys()
    for name in wanted:
        assert np.abs(wanted[name] - got[name]).max() <= tolerance, name
    return list(json.loads(written.read_text("utf-8-sig"))["animations"].values())[index], notes


def smooth(*values):
    return {str(i / 5): {"post": [value, 0, 0], "lerp_mode": "catmullrom"} for i, value in enumerate(values)}


@pytest.mark.parametrize("wanted", json.loads((SAMPLES / "bedrock/expected.json").read_text()),
                         ids=lambda clip: clip["name"])
def test_expected_values(wanted):
    clip, = clips(SHAPES, "--clip", wanted["name"], "--seconds=" + ",".join(map(str, wanted["times"])))
    tracks = {(track["target"], track["property"]): track for track in clip["tracks"]}
    assert clip["seconds"] == pytest.approx(wanted["length"])
    assert clip["after"] == {False: "nothing", True: "loop", "hold_on_last_frame": "hold"}[wanted["loop"]]
    assert len(tracks) == wanted["channel_count"]
    for each in wanted["channels"]:
        track = tracks[each["bone"], each["channel"]]
        assert track["keys"] == each["key_count"]
        assert np.allclose(track["values"], each["values"], atol=1e-4)
    for bone, name in (each.split(".") for each in wanted["molang_channels"]):
        assert not np.any(tracks[bone, name]["values"])
        assert any(f"{name} of “{bone}”" in line and "Molang" in line for line in info(SHAPES)["warnings"])


def test_events_are_markers():
    assert [(marker["seconds"], marker["name"]) for marker in clips(SHAPES)[0]["markers"]] == [
        (0, "particle smoke at muzzle"), (0.1, "sound mag_out"), (0.2, "script v.step = 1;"),
        (0.6, "sound mag_in"), (0.6, "sound cloth"), (0.9, "script v.step = 2;"), (0.9, "script /say done")]


def test_the_rate_is_guessed_and_no_key_moves(tmp_path):
    path = make(tmp_path, {"b": {"position": {time: 1 for time in ("0.0417", "0.0833", "0.2917")}}})
    assert clips(path)[0]["fps"] == [24, 1]
    assert [key["frame"] for key in channel(path, "b", "position")[1]] == pytest.approx([1.0008, 1.9992, 7.0008])


EASINGS = [("easeInSine", None, lambda u: 1 - math.cos(u * math.pi / 2)),
           ("EASEOUTCUBIC", None, lambda u: 1 - (1 - u) ** 3),
           ("easeInOutQuad", None, lambda u: 2 * u * u if u < 0.5 else 1 - 2 * (1 - u) ** 2),
           ("easeInQuint", None, lambda u: u ** 4),
           ("easeInBack", [2], lambda u: u * u * (4.40316 * u - 3.40316)),
           ("easeInElastic", [3], lambda u: 1 - math.cos(u * math.pi / 2) ** 3 * math.cos(3 * math.pi * u)),
           ("step", [4], lambda u: math.floor(4 * u) / 4),
           ("wiggle", None, lambda u: u)]


def test_an_easing_shapes_the_way_to_its_key(tmp_path):
    path = make(tmp_path, {name: {"scale": {"0": {"vector": 0},
                                            "1": {"vector": [1], "easing": name, "easingArgs": arguments}}}
                           for name, arguments, _ in EASINGS})
    for name, _, shape in EASINGS:
        assert np.allclose(motion(path)[name, "scale"][:37, 0], [shape(step / 37) for step in range(37)],
                           atol=1e-4), name
    assert any("“wiggle” is not known" in line for line in info(path)["warnings"])


def test_a_looping_spline_with_a_jump(tmp_path):
    keys = smooth(0, 4, 1, 0)
    keys["0.2"]["pre"] = [2, 0, 0]
    values = clips(make(tmp_path, {"b": {"position": keys}}, loop=True),
                   "--seconds=0.1,0.3,0.5")[0]["tracks"][0]["values"]
    middles = [(9 * (b + c) - a - d) / 16 for a, b, c, d in [(1, 0, 2, 2), (4, 4, 1, 0), (4, 1, 0, 2)]]
    assert [value[0] for value in values] == pytest.approx(middles, abs=1e-5)


@pytest.mark.parametrize("model", ["geo/item/lever.geo.json", "models/entity/LEVER.geo.json",
                                   "animations/item/Lever.geo.json"])
def test_a_model_at_hand_is_drawn_and_kept(tmp_path, model):
    pack = tmp_path / "pack"
    shutil.copytree(SAMPLES / "bedrock/animations", pack / "animations")
    path = pack / "animations/item/lever.animation.json"
    assert "no model “lever.geo.json”" in info(path)["warnings"][0]
    options = ("--size", "64x", "--frames", "0")
    bare = render(path, tmp_path / "bare", *options)[0]
    assert bare[..., 0].min() < 220
    (pack / model).parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(SAMPLES / "bedrock/geo/item/lever.geo.json", pack / model)
    assert info(path)["warnings"] == []
    boxes = render(path, tmp_path / "boxes", *options)[0]
    cli("convert", path, tmp_path / "kept.pegbar")
    shutil.rmtree(pack)
    assert (boxes != bare).any() and (render(tmp_path / "kept.pegbar", tmp_path / "kept", *options)[0] == boxes).all()


@pytest.mark.parametrize("model, warning", [
    ("{", "The model is left out"),
    ('{"geometry.a": {"bones": [{"name": "b", "parent": "c"}, {"name": "c", "parent": "b"}]}}', "cannot be put in"),
    ('{"minecraft:geometry": [{"bones": [{"name": "c"}]}]}', "has no bone “b”")])
def test_a_faulty_model_is_told_of(tmp_path, model, warning):
    (tmp_path / "made.geo.json").write_text(model)
    assert warning in info(make(tmp_path, {"b": {"scale": 2}}))["warnings"][0]


def test_bad_input(tmp_path):
    path = make(tmp_path, {"b": {"position": {"0": [1, 2], "soon": 1, "1": "1e999", "2": 3}}})
    assert "keys that are left out" in info(path)["warnings"][1] and len(channel(path, "b", "position")[1]) == 1
    path.write_text(path.read_text()[:90])
    assert "cut short" in cli("info", path, status=1).stderr
    path.write_text('{"format_version": "1.10.0", "minecraft:client_entity": {"animations": {"walk": "a.walk"}}}')
    cli("info", path, status=1)


def test_other_bytes_stay(tmp_path):
    source = tmp_path / "odd.animation.json"
    source.write_bytes(b"\xef\xbb\xbf// by hand\r\n" + SHAPES.read_bytes().replace(b"\n", b"\r\n"))
    written = tmp_path / "written.animation.json"
    cli("convert", source, tmp_path / "same.pegbar")
    cli("convert", tmp_path / "same.pegbar", written)
    assert written.read_bytes() == source.read_bytes()
    place, keys = channel(source, "unsorted", "position")
    keys[1]["frame"] = 12
    cli("convert", edit(source, tmp_path / "moved.pegbar", 0, {place: keys}), written)
    assert written.read_bytes().count(b"\n") == written.read_bytes().count(b"\r\n")
    assert sorted(written.read_bytes().replace(b",", b"").splitlines()) == sorted(
        source.read_bytes().replace(b'"0.5": [', b'"0.6": [').replace(b",", b"").splitlines())


def test_keys_are_moved_added_and_deleted(tmp_path):
    place, keys = channel(SHAPES, "unsorted", "position")
    keys[0]["frame"] = 2
    keys[1] = {"frame": 15, "value": [1, 2, 3.5], "way": "default"}
    constant, _ = channel(SHAPES, "constant", "scale")
    new, _ = channel(SHAPES, "unsorted", "scale")
    clip, notes = save(SHAPES, tmp_path, channels={place: keys, constant: [], new: [{"frame": 1, "value": [2, 2, 2]}]},
                       last_frame=30)
    wanted = json.loads(SHAPES.read_text())
    own = wanted["animations"]["animation.shapes.forms"]
    own["animation_length"] = 1.5
    own["bones"]["unsorted"] = {"position": {"0.1": [0, 0, 0], "0.75": [1, 2, 3.5],
                                             "1.0": {"pre": [1, 2, 3.5], "post": [10, 0, 0]}},
                                "scale": {"0.05": [2, 2, 2]}}
    del own["bones"]["constant"]["scale"]
    assert json.loads((tmp_path / "written.animation.json").read_text()) == wanted
    assert list(clip["bones"]["unsorted"]["position"]) == ["0.1", "0.75", "1.0"]
    assert "is a new channel" in notes and "the channel is gone" in notes


def test_a_moved_jump_is_still_one_key(tmp_path):
    place, keys = channel(SHAPES, "jump", "rotation")
    for key in keys[1:3]:
        key["frame"] += 2
    clip, _ = save(SHAPES, tmp_path, channels={place: keys})
    assert clip["bones"]["jump"]["rotation"] == {"0.0": [0, 0, 0], "0.6": {"pre": [80, 0, 0], "post": [-10, 0, 0]},
                                                 "1.0": [0, 720, 0]}


@pytest.mark.parametrize("index", [1, 2])
def test_a_spline_stays_one(tmp_path, index):
    place, keys = channel(SHAPES, "body", "position", index)
    keys[1]["frame"] = 6
    keys.insert(2, {**keys[1], "frame": 10, "value": [5, 5, 5]})
    clip, notes = save(SHAPES, tmp_path, index, channels={place: keys})
    assert [key["lerp_mode"] for key in clip["bones"]["body"]["position"].values()] == ["catmullrom"] * 5
    assert "format lacks" not in notes and "animation_length" not in clip


@pytest.mark.parametrize("gecko", [False, True])
@pytest.mark.parametrize("change", [{"way": "back-out"}, {"way": "bezier", "out": [[5, 8]] * 3},
                                    {"cycle": "ping-pong"}])
def test_what_the_format_lacks_is_fitted(tmp_path, gecko, change):
    source = make(tmp_path, {"b": {"position": {"0": 0, "0.5": 10}}}, {"geckolib_format_version": 2} if gecko else {},
                  animation_length=1.4)
    place, keys = channel(source, "b", "position")
    keys["cycle" in change].update(change)
    clip, notes = save(source, tmp_path, tolerance=0.02, channels={place: keys})
    if gecko and change == {"way": "back-out"}:
        assert clip["bones"]["b"]["position"] == {"0": 0, "0.5": {"vector": [10, 10, 10], "easing": "easeOutBack"}}
    else:
        assert "format lacks" in notes


def test_molang_outlives_edits(tmp_path):
    source = make(tmp_path, {"b": {"rotation": {"0.0": ["q.a", 1, 0], "0.5": [0, 0, "q.b"], "1.0": ["q.c", 0, 0]}}})
    place, keys = channel(source, "b", "rotation")
    clip, notes = save(source, tmp_path, channels={place: [{**key, "frame": key["frame"] + 15} for key in keys]})
    assert clip["bones"]["b"]["rotation"] == {"0.5": ["q.a", 1, 0], "1.0": [0, 0, "q.b"], "1.5": ["q.c", 0, 0]}
    assert "loses" not in notes and clip["animation_length"] == 1
    keys[0]["value"][1] = 7
    keys[1]["value"][2] = 3
    clip, notes = save(source, tmp_path, channels={place: keys})
    assert clip["bones"]["b"]["rotation"] == {"0.0": ["q.a", 7, 0], "0.5": [0, 0, 3], "1.0": ["q.c", 0, 0]}
    assert "loses the Molang" in notes


def test_markers_are_written(tmp_path):
    clip, notes = save(SHAPES, tmp_path, markers=[(0, "particle fire at barrel"), (12, "sound mag_out"),
                                                  (12, "sound cloth"),
                                                  (4, "script v.step = 1;"), (5, 'script say "hi"'), (6, "look here")])
    assert clip["sound_effects"] == {"0.6": [{"effect": "mag_out"}, {"effect": "cloth"}]}
    assert clip["particle_effects"] == {"0.0": {"effect": "fire", "locator": "barrel",
                                                "pre_effect_script": "v.size = 2;"}}
    assert clip["timeline"] == {"0.2": "v.step = 1;", "0.25": 'say "hi"'}
    assert "“look here”" in notes
    assert save(SHAPES, tmp_path, 1, markers=[(2, "sound step")])[0]["sound_effects"] == {"0.1": {"effect": "step"}}


def test_numbers_with_exponents_are_printed_as_json(tmp_path):
    path = make(tmp_path, {"b": {"position": [1e-8, 1e30, 0]}})
    assert channel(path, "b", "position")[1][0]["value"] == [1e-8, 1e30, 0]
