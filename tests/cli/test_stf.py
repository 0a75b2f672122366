"""STF: every layout, baked data, the options, and writing back."""
import json
import struct

import numpy as np
import pytest

from clips import SAMPLES, channel, clips, edit
from programs import cli, info, render

STF = SAMPLES / "stf"
EXPECTED = json.loads((STF / "expected.json").read_text())
ALL, HOP = STF / "all_features.stf", STF / "hop_layout_c.stf"
HOPS = [name for name in EXPECTED if name.startswith("hop")]
FRAMES = "--at=" + ",".join(str(step * 0.37) for step in range(-6, 100))


def unpack(path):
    data = path.read_bytes()
    count, = struct.unpack_from("<I", data, 12)
    ends = np.cumsum([16 + 8 * count, *struct.unpack_from(f"<{count}Q", data, 16)])
    parts = [data[start:end] for start, end in zip(ends, ends[1:])]
    return json.loads(parts[0]), parts[1:]


def pack(folder, definition, buffers):
    parts = [json.dumps(definition).encode(), *buffers]
    path = folder / "made.stf"
    path.write_bytes(b"STF0" + struct.pack(f"<3I{len(parts)}Q", 0, 0, len(parts), *map(len, parts)) + b"".join(parts))
    return path


def baked(path, animation, track, component):
    definition, buffers = unpack(path)
    own = definition["resources"][animation]
    reference = own["tracks"][track]["subtracks"][component]["baked"]
    entry = definition["buffers"][reference if isinstance(reference, str) else own["referenced_buffers"][reference]]
    return np.frombuffer(buffers[entry["index"]], "<f4")


def motion(path, index=0, frames=FRAMES, *options):
    return {(track["target"], track["property"]): np.array(track["values"], float)
            for track in clips(path, frames, *options)[index]["tracks"]}


def save(source, folder, index=0, tolerance=1e-6, **edits):
    """The written file, and the notes. It must move as it did in the document, and agree with its samples."""
    document = edit(source, folder / "edited.pegbar", index, **edits)
    written = folder / ("written" + source.suffix)
    notes = cli("convert", document, written).stderr
    wanted, got = motion(document, index), motion(written, index)
    assert wanted.keys() == got.keys()
    for name in wanted:
        assert np.allclose(wanted[name], got[name], atol=tolerance, equal_nan=True), name
    assert not any("differ" in line for line in info(written)["warnings"])
    return written, notes


@pytest.mark.parametrize("name, animation", [(name, each) for name, file in EXPECTED.items()
                                             for each in file["animations"]])
def test_expected_values(name, animation):
    wanted = EXPECTED[name]["animations"][animation]
    frames = "--at=" + ",".join(map(str, wanted["frames"]))
    shown = {str(track["target"]): track for track in wanted["tracks"] + wanted.get("tracks_baked", [])}
    for options, tracks in [((), shown.values()), (("--authored",), wanted["tracks"])]:
        clip, = clips(STF / name, "--clip", wanted["name"], frames, *options)
        assert clip["fps"] == [wanted["fps"], 1] and clip["first_frame"] == wanted["range"][0]
        assert clip["seconds"] * wanted["fps"] == pytest.approx(wanted["range"][1] - wanted["range"][0])
        assert clip["after"] == {"none": "hold", "pingpong": "ping-pong"}.get(wanted["loop"], "loop")
        assert len(clip["tracks"]) == len(tracks)
        for track in tracks:
            values = np.array([each["values"] if each else [None] * len(wanted["frames"])
                               for each in track["channels"]], float).T
            ours = next(each for each in clip["tracks"] if np.shape(each["values"]) == values.shape
                        and np.allclose(np.array(each["values"], float), values, atol=1e-4, equal_nan=True))
            counts = [each["editable_keys"] for each in track["channels"] if each]
            assert ours["keys"] == max(counts)
            assert track["target"][-1] == "weight" or [len(keys) for keys in ours["curves"].values()] == counts


@pytest.mark.parametrize("name", EXPECTED)
def test_unedited_comes_back(tmp_path, name):
    cli("convert", STF / name, tmp_path / "same.pegbar")
    cli("convert", tmp_path / "same.pegbar", tmp_path / name)
    assert (tmp_path / name).read_bytes() == (STF / name).read_bytes()


def test_warnings_and_picture(tmp_path):
    unnamed, applied = info(ALL)["warnings"]
    assert "cannot name" in unnamed and "--authored" in applied
    assert info(HOP)["warnings"] == []
    frames = render(ALL, tmp_path, "--clip", "Wave", "--size", "96x", "--frames", "0-5")
    assert (frames[0] != frames[5]).any()


def test_samples_that_differ_are_offered(tmp_path):
    definition, buffers = unpack(HOP)
    path = pack(tmp_path, definition, [np.arange(25, dtype="<f4").tobytes()] * len(buffers))
    assert "--baked-samples" in info(path)["warnings"][0]
    assert motion(path, 0, "--at=1")["Ball", "t"][0, 0] == -2
    assert motion(path, 0, "--at=3.5", "--baked-samples")["Ball", "t"][0, 0] == pytest.approx(2.5)
    definition["stf"]["generator_version"] = "0.0.8"
    assert info(pack(tmp_path, definition, [bytes(100)] * len(buffers)))["warnings"] == []


@pytest.mark.parametrize("lone", [False, True])
def test_json_alone(tmp_path, lone):
    definition, _ = unpack(HOP)
    path = tmp_path / "hop.stf.json"
    path.write_text("\ufeff" + json.dumps(definition["resources"]["hop"] if lone else definition, indent=2))
    (name, values), = motion(path).items()
    assert name == ("ball" if lone else "Ball", "t") and np.allclose(values, motion(HOP)["Ball", "t"], equal_nan=True)
    assert "not in the file" in info(path)["warnings"][0]
    place, keys = channel(path, name[0], "t[1]")
    written, notes = save(path, tmp_path, channels={place: keys[:2]})
    assert "no longer refer" in notes and written.read_text().startswith("\ufeff{\n  ")


def test_odd_tracks(tmp_path):
    definition, buffers = unpack(HOP)
    definition["resources"]["ball"]["children"] = ["ball"]
    definition["resources"]["hop"] = {"type": "stf.animation", "tracks": [
        {"target": ["ball", "opacity"], "timepoints": [2, 4, 6], "interpolation": "constant",
         "subtracks": [{"keyframes": [[True, 1], None, [True, 3]]},
                       {"keyframes": [[False, 0, "baked"], [False, 4, "baked"]]}]},
        {"target": ["gone", "enabled"], "keyframes": [{"frame": 2, "values": [[0, -1, 9, 1, 9]]},
                                                      {"frame": 4, "values": [[1]]}]},
        {"subtracks": []}]}
    path = pack(tmp_path, definition, buffers)
    clip, = clips(path, "--at=3")
    assert (clip["name"], clip["fps"], clip["first_frame"], clip["seconds"]) == ("hop", [30, 1], 2,
                                                                                 pytest.approx(4 / 30))
    assert {track["target"]: pytest.approx(track["values"][0]) for track in clip["tracks"]} == {"Ball": [1, 2],
                                                                                                "gone": [0.5]}
    for words in ("a child", "frame rate", "keys that are left out", "“gone”", "lacks a target", "range",
                  "cannot name"):
        assert any(words in line for line in info(path)["warnings"]), words
    save(path, tmp_path, channels={(0, "/opacity[0]"): [{"frame": 2, "value": [5]}, {"frame": 3, "value": [6]}]})


@pytest.mark.parametrize("change, cause", [
    (lambda data: data[:-1], "cut short"), (lambda data: data[:10], "cut short"),
    (lambda data: data[:12] + b"\xff" * 4 + data[16:], "cut short"),
    (lambda data: data[:16] + b"\xff" * 8 + data[24:], "cut short"),
    (lambda data: data[:12] + bytes(4) + data[16:], "no JSON"),
    (lambda data: data[:8] + b"\3\0\0\0none" + data[16:], "stf-unity")])
def test_bad_containers(tmp_path, change, cause):
    (tmp_path / "bad.stf").write_bytes(change(HOP.read_bytes()))
    assert cause in cli("info", tmp_path / "bad.stf", status=1).stderr


@pytest.mark.parametrize("name", HOPS)
def test_keys_are_moved_added_and_deleted(tmp_path, name):
    y, keys = channel(STF / name, "Ball", "t[1]")
    keys[1]["frame"] = 10
    keys[2:] = [{"frame": 20.5, "value": [4], "in": [[-3, 1]]}]
    z = (y[0], "t[2]")
    written, notes = save(STF / name, tmp_path,
                          channels={y: keys, z: [{"frame": 1, "value": [0]}, {"frame": 7, "value": [3]}]})
    assert "format lacks" not in notes
    assert [key["frame"] for key in channel(written, "Ball", "t[1]")[1]] == [1, 10, 20.5]
    assert channel(written, "Ball", "t[0]") == channel(STF / name, "Ball", "t[0]")
    (before, _), (after, _) = unpack(STF / name), unpack(written)
    old, new = (each["resources"]["hop"].pop("tracks")[0] for each in (before, after))
    assert old.keys() == new.keys()
    if "subtracks" in new:
        assert len(new["subtracks"][0]["keyframes"][1]) == 3
        assert (new["subtracks"][0]["keyframes"][1][2] == "baked") == (name == HOP.name)
        assert (baked(written, "hop", 0, 0) == baked(STF / name, "hop", 0, 0)).all()
        assert baked(written, "hop", 0, 1)[[9, 24]].tolist() == [0.5, 4] and baked(written, "hop", 0, 2)[3] == 1.5
        del after["buffers"]["baked-2"]
        for each in (before, after):
            each["resources"]["hop"].pop("referenced_buffers", None)
    assert before == after


@pytest.mark.parametrize("name", ["hop_layout_a.stf", HOP.name])
@pytest.mark.parametrize("change, is_fitted", [({"way": "bounce-out"}, True), ({"cycle": "loop"}, True),
                                               ({"way": "linear"}, False)])
def test_what_the_format_lacks_is_fitted(tmp_path, name, change, is_fitted):
    place, keys = channel(STF / name, "Ball", "t[1]")
    keys[1].update(change)
    if "cycle" in change:
        keys[1]["value"] = keys[2]["value"] = keys[0]["value"]
        keys[0]["out"] = [[3, 2]]
        keys[2]["frame"] = 23
    assert ("format lacks" in save(STF / name, tmp_path, tolerance=0.02, channels={place: keys})[1]) == is_fitted


def test_one_edit_changes_nothing_else(tmp_path):
    place, keys = channel(ALL, "Box", "components/limit/weight", 1)
    keys[0]["value"] = [0.125]
    written, notes = save(ALL, tmp_path, 1, channels={place: keys}, markers=[(3, "look")])
    (wanted, old), (got, new) = unpack(ALL), unpack(written)
    wanted["resources"]["modes"]["tracks"][4]["subtracks"][0]["keyframes"][0][1] = 0.125
    assert got == wanted and [a == b for a, b in zip(old, new)] == [True, False, True, True]
    assert "markers of “Modes” are left out" in notes


def test_a_new_range_is_baked(tmp_path):
    written, _ = save(ALL, tmp_path, 1, last_frame=34)
    assert unpack(written)[0]["resources"]["modes"]["range"] == [-2, 34]
    assert baked(written, "modes", 0, 0).tolist()[:33] == baked(ALL, "modes", 0, 0).tolist()
    assert baked(written, "modes", 0, 0)[36] == 2


def test_tracks_come_and_go(tmp_path):
    position = [channel(ALL, "Box", f"t[{c}]")[0] for c in range(3)]
    edits = {place: [] for place in position}
    edits[position[0][0], "s[1]"] = [{"frame": 0, "value": [1], "way": "in", "arguments": [3]},
                                     {"frame": 5, "value": [2], "way": "default"}]
    track, = unpack(save(ALL, tmp_path, channels=edits)[0])[0]["resources"]["rest"]["tracks"]
    assert track["target"] == ["box", "s"] and track["timepoints"] == [0, 5]
    assert track["subtracks"][1]["keyframes"] == [[True, 1, "cubic"], [True, 2, "constant"]]


def test_edits_go_to_the_baked_track_that_is_shown(tmp_path):
    place, keys = channel(ALL, "Lower", "r[2]", 2)
    written, notes = save(ALL, tmp_path, 2, channels={place: keys[::2]})
    assert "baked track" in notes
    assert unpack(written)[0]["resources"]["wave"]["tracks"] == unpack(ALL)[0]["resources"]["wave"]["tracks"]
