"""glTF and GLB: reading, drawing and writing back."""
import json

import numpy as np
import pytest
from clips import SAMPLES, clips, curves, edit, findings, insert_layer, param
from gltf_files import Gltf, assert_valid, take_apart
from programs import cli, render

GLTF = SAMPLES / "gltf"
EXPECTED = json.loads((GLTF / "expected.json").read_text())
SQUARE = [[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]]
TURNS = [[0, 0, 0, 1], [0, 0, 0.6, 0.8], [0, 0.8, 0, 0.6]]


def key(frame, value, way="linear", **more):
    return {"frame": frame, "value": value, "way": way, **more}


def flag():
    """A square with two morph targets, and two clips."""
    file = Gltf({"name": "flag", "mesh": 0, "children": [1]}, {"name": "tip"}, extras={"keep": "é"})
    targets = [{"POSITION": file.accessor([[0, 0, 0]] * 2 + [offset] * 2)} for offset in ([0, 1, 0], [1, 0, 0])]
    primitive = {"attributes": {"POSITION": file.accessor(SQUARE)}, "mode": 6, "targets": targets}
    file["meshes"] = [{"primitives": [primitive]}]
    file.clip("wave", (0, "translation", [0, 10, 20], [[0, 0, 0], [1, 2, 3], [0, 0, 0]]),
              (1, "rotation", [0, 10, 20], TURNS), (0, "weights", [0, 20], [0, 0, 1, 0.5]))
    return file.clip("grow", (0, "weights", [0, 7], [0, 0, 1, 0]))


def motion(path, index=0):
    frames = ",".join(str(frame / 2) for frame in range(50))
    return {(t["node"], t["property"]): np.array([[number or 0 for number in value] for value in t["values"]])
            for t in clips(path, "--at=" + frames)[index]["tracks"]}


def save(source, folder, index=0, **edits):
    out = folder / ("out" + source.suffix)
    shot = edit(source, folder / "shot.pegbar", index, **edits)
    notes = cli("convert", shot, out).stderr
    assert_valid(out, len(take_apart(source)[0]["accessors"]))
    return shot, out, notes


def covered(path, folder, *options):
    frames = render(path, folder, "--size", "96x", "--view", "front", "--background", "white", *options)
    return {number: (picture[..., :3] < 250).any(-1).sum() for number, picture in frames.items()}


@pytest.mark.parametrize("name", EXPECTED)
def test_every_encoding_has_its_values(name):
    for wanted in EXPECTED[name]:
        clip = clips(GLTF / name, "--seconds=" + ",".join(map(str, wanted["times"])))[wanted["index"]]
        tracks = {(track["node"], track["property"]): track for track in clip["tracks"]}
        assert (clip["name"], len(tracks)) == (wanted["name"], wanted["channel_count"])
        assert clip["seconds"] == pytest.approx(wanted["length"], abs=1e-5)
        for channel in wanted["channels"]:
            track = tracks[channel["node"], channel["path"]]
            assert track["keys"] == channel["key_count"]
            for ours, theirs in zip(track["values"], np.array(channel["values"])):
                assert any(np.allclose(ours, sign * theirs, atol=2e-3 if "i8" in clip["name"] else 1e-4)
                           for sign in ((1, -1) if channel["path"] == "rotation" else (1,)))


@pytest.mark.parametrize("fps", [24, 25, 60])
def test_the_rate_is_guessed(tmp_path, fps):
    file = Gltf({}).clip("", (0, "translation", [frame * 30 / fps for frame in range(23)], [[0, 0, 0]] * 23))
    [clip] = clips(file.save(tmp_path / "no extension"))
    assert (clip["name"], clip["fps"], clip["tracks"][0]["target"]) == ("animation_0", [fps, 1], "node_0")
    assert [each["frame"] for each in curves(clip)[0, "translation"]] == list(range(23))


def test_lists_strips_and_fans_draw_alike(tmp_path):
    areas = set()
    for mode, indices in (4, [0, 1, 2, 0, 2, 3]), (5, [0, 1, 3, 2]), (6, [0, 1, 2, 3]):
        file = Gltf({"mesh": 0}, materials=[{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}}])
        file["meshes"] = [{"primitives": [{"attributes": {"POSITION": file.accessor(SQUARE)}, "mode": mode,
                                           "indices": file.accessor(indices, "u1"), "material": 0}]}]
        areas.add(covered(file.save(tmp_path / "square.glb"), tmp_path, "--frames", "0")[0])
        red, green, *_ = render(tmp_path / "square.glb", tmp_path, "--size", "96x", "--frames", "0")[0][27, 48]
        assert red > green + 100
    assert len(areas) == 1


def test_morphs_and_skins_move_the_mesh(tmp_path):
    areas = covered(flag().save(tmp_path / "flag.glb"), tmp_path / "morph", "--clip", "grow")
    assert areas[7] / areas[0] == pytest.approx(2, rel=0.15)
    file = Gltf({"mesh": 0, "skin": 0}, {"children": [2]}, {"matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1]})
    attributes = {"POSITION": file.accessor(SQUARE), "WEIGHTS_0": file.accessor([[1, 0, 0, 0]] * 4),
                  "JOINTS_0": file.accessor([[0] * 4] * 2 + [[1, 0, 0, 0]] * 2, "u1")}
    unbind = np.array([np.eye(4).ravel()] * 2)
    unbind[1, 13] = -1
    file.update(meshes=[{"primitives": [{"attributes": attributes, "mode": 6}]}],
                skins=[{"joints": [1, 2], "inverseBindMatrices": file.accessor(unbind)}])
    file.clip("up", (2, "translation", [0, 1], [[0, 1, 0], [0, 2, 0]]))
    areas = covered(file.save(tmp_path / "skin.glb"), tmp_path)
    assert areas[1] / areas[0] == pytest.approx(2, rel=0.15)


def test_what_is_not_shown_is_named_and_kept(tmp_path):
    file = flag()
    primitive = file["meshes"][0]["primitives"][0]
    primitive["extensions"] = {"KHR_draco_mesh_compression": {}}
    del file["accessors"][primitive["attributes"]["POSITION"]]["bufferView"]
    file["animations"][0]["channels"].append({"sampler": 0, "target": {"path": "pointer"}})
    file["bufferViews"][-1]["extensions"] = {"EXT_meshopt_compression": {}}
    source = file.save(tmp_path / "odd.glb")
    warnings = cli("info", source).stderr
    assert "Draco" in warnings and "“pointer”" in warnings and "“grow” is compressed" in warnings
    root = take_apart(save(source, tmp_path, channels={(0, "translation"): [key(0, [1, 1, 1])]})[1])[0]
    assert root["animations"][1] == file["animations"][1]
    assert root["animations"][0]["samplers"][0] == file["animations"][0]["samplers"][0]


@pytest.mark.parametrize("damage, message", [
    (lambda file: file["accessors"][-1].update(count=10 ** 9), "past the end"),
    (lambda file: (file["accessors"][-1].pop("bufferView"), file["accessors"][-1].update(count=10 ** 9)), "too many"),
    (lambda file: file["accessors"][-1].update(type="VEC2"), "SCALAR"),
    (lambda file: file["nodes"][1].update(children=[0]), "inside itself"),
    (lambda file: file["asset"].update(version="1.0"), "version 2"),
])
def test_damage_is_named(tmp_path, damage, message):
    file = flag()
    damage(file)
    assert message in cli("info", file.save(tmp_path / "bad.gltf"), status=1).stderr


def test_buffers_come_only_from_the_files_own_folder(tmp_path):
    file = flag()
    (tmp_path / "a b.bin").write_bytes(file.data)
    assert len(clips(file.save(tmp_path / "flag.gltf", "a%20b.bin"))) == 2
    assert "outside" in cli("info", file.save(tmp_path / "in/flag.gltf", "../a%20b.bin"), status=1).stderr
    assert "gone.bin" in cli("info", file.save(tmp_path / "flag.gltf", "gone.bin"), status=1).stderr


@pytest.mark.parametrize("suffix", [".glb", ".gltf"])
def test_edits_come_back_and_nothing_else_changes(tmp_path, suffix):
    file = flag()
    (tmp_path / "flag.bin").write_bytes(file.data)
    source, written = file.save(tmp_path / ("flag" + suffix), "flag.bin"), tmp_path / "written"
    cli("convert", source, tmp_path / "same.pegbar")
    cli("convert", tmp_path / "same.pegbar", written / source.name)
    assert (written / source.name).read_bytes() == source.read_bytes()

    keys = [key(3, [1, 2, 3]), key(12.5, [4, 5, 6]), key(20, [0, 0, 0])]
    _, out, notes = save(source, written, channels={(0, "translation"): keys})
    assert not notes and curves(clips(out)[0]) == curves(clips(source)[0]) | {(0, "translation"): keys}
    root, buffers = take_apart(out)
    assert buffers[0] == file.data if suffix == ".gltf" else buffers[0].startswith(file.data)
    for name in "accessors", "bufferViews":
        del root[name][len(file[name]):]
    root["buffers"] = file["buffers"]
    root["animations"][0]["samplers"][0] = file["animations"][0]["samplers"][0]
    assert root == file


THIRDS = {"in": [[-10 / 3, -1]] * 3, "out": [[10 / 3, 1]] * 3}
SMOOTH = {"way": "bezier", "handles": "automatic"}


@pytest.mark.parametrize("channels, note", [
    ({(0, "translation"): [key(0, [0, 0, 0], "default"), key(20, [1, 1, 1], "hold")]}, ""),
    ({(0, "translation"): [key(0, [0, 0, 0], "hold"), key(10, [1, 1, 1]), key(20, [0, 2, 0])]}, "mixes holds"),
    ({(0, "translation"): [key(0, [0, 0, 0], "bezier", **THIRDS), key(10, [1, 1, 1], **THIRDS),
                           key(20, [0, 2, 0])]}, ""),
    ({(0, "translation"): [key(0, [0, 0, 0], "bezier", **THIRDS), key(20, [1, 1, 1], **THIRDS)]}, "lacks"),
    ({(0, "translation"): [key(0, [0, 0, 0]), key(4, [1, 1, 1], cycle="ping-pong"), key(20, [1, 1, 1])]}, "lacks"),
    ({(1, "rotation"): [key(0, [0, 0, 0, 2]), key(20, [0, 1, 0, 1])]}, ""),
    ({(1, "rotation"): [key(10 * i, turn, **SMOOTH) for i, turn in enumerate(TURNS)]}, ""),
    ({(1, "rotation"): [key(0, TURNS[0], **SMOOTH), key(10, TURNS[1]), key(20, TURNS[2])]}, "lacks"),
    ({(0, "weights[1]"): [key(0, [0], **SMOOTH), key(7, [1], "hold"), key(15, [0])]}, "shares its times"),
    ({(1, "rotation"): [], (1, "scale"): [key(5, [2, 2, 2])]}, "new channel"),
], ids="step mixed cubic bezier cycle long smooth-turn mixed-turn morph channels".split())
def test_any_curve_comes_back_as_the_same_motion(tmp_path, channels, note):
    shot, out, notes = save(flag().save(tmp_path / "flag.glb"), tmp_path, channels=channels)
    assert note in notes if note else not notes
    ours, wanted = motion(out), motion(shot)
    assert ours.keys() == wanted.keys()
    for name, values in wanted.items():
        values = values / np.linalg.norm(values, axis=1, keepdims=True) if name[1] == "rotation" else values
        assert np.allclose(ours[name], values, atol=4e-3 if "lacks" in notes else 1e-4)
    if note == "mixes holds":
        assert curves(clips(out)[0]) == curves(clips(shot)[0])


def test_what_gltf_cannot_hold_is_noted(tmp_path):
    source = flag().save(tmp_path / "flag.glb")
    _, out, notes = save(source, tmp_path, markers=[(3, "look")], last_frame=40)
    assert "markers of “wave”" in notes and "range of “wave”" in notes and out.read_bytes() == source.read_bytes()
    _, out, notes = save(source, tmp_path, 1, channels={(0, "weights[0]"): [], (0, "weights[1]"): []}, last_frame=0)
    assert "the clip is gone" in notes and [clip["name"] for clip in clips(out)] == ["wave"]


def test_faults_count_until_their_channel_is_edited(tmp_path):
    file = Gltf({"name": "a"}).clip("bad", (0, "translation", [0, 1], [[0, 0, 0], [np.nan, 0, 0]]),
                                    (0, "rotation", [0], [[0, 0, 0, 2]]), (0, "rotation", [0], TURNS[:1]))
    source = file.save(tmp_path / "bad.glb")
    assert [finding["rule"] for finding in findings(source)] == ["W05", "W08", "W10"]
    channels = {(0, "translation"): [key(1, [0, 0, 0])], (0, "rotation"): [key(0, TURNS[1])]}
    shot, out, _ = save(source, tmp_path, channels=channels)
    assert not findings(shot) and not findings(out)


@pytest.mark.parametrize("name", ["hop.glb", "hop.gltf"])
def test_a_layers_motion_becomes_a_clip(tmp_path, name):
    shot, out = tmp_path / "shot.pegbar", tmp_path / name
    cli("convert", flag().save(tmp_path / "flag.glb"), shot)
    insert_layer(
        shot,
        '<layer kind="group" id="98" name="Ball">' + param("offset", (0, "linear", "0 0"), ("1/3", "hold", "200 -50"))
        + param("visible", (0, "hold", 1), ("13/30", "hold", 0)) + '<layer kind="free-transform" id="99" name="Turn">'
        + param("rotation", (0, "linear", 0), ("2/3", "hold", -360)) + "</layer></layer>")
    source = (tmp_path / "flag.glb").read_bytes()
    assert "comes from this file" in cli("convert", shot, tmp_path / "flag.glb", "--layer", "Ball", status=1).stderr
    assert (tmp_path / "flag.glb").read_bytes() == source
    assert "no visibility" in cli("convert", shot, out, "--layer", "Ball").stderr
    assert_valid(out)
    moves = motion(out)
    assert np.allclose(moves[0, "translation"][10], [1, 0.25, 0])
    assert np.allclose(moves[0, "rotation"][20], [0, 0, 1, 0])
    assert moves[1, "scale"][25:27].tolist() == [[1, 1, 1], [0, 0, 0]]
