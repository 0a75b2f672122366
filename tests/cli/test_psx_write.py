"""Edited PSX clips going back to assets."""
import numpy as np
import pytest
from clips import SAMPLES, clips, curves, edit, findings, insert_layer, param
from programs import cli

PSX = SAMPLES / "psx"
DOOR = PSX / "door_open.asset"
EVERY_FRAME = "--at=" + ",".join(map(str, range(91)))


def save(source, folder, **changes):
    """The edited document, the asset that it gives, and the notes."""
    shot = edit(source, folder / "shot.pegbar", 0, **changes)
    return shot, folder / "out.asset", cli("convert", shot, folder / "out.asset").stderr


def motion(path, *options):
    return {(t["target"], t["property"]): np.array(t["values"])
            for t in clips(path, EVERY_FRAME, *options)[0]["tracks"]}


def assert_moves_alike(ours, theirs, tolerance=1e-4):
    assert ours.keys() == theirs.keys()
    for name in ours:
        assert np.abs(ours[name] - theirs[name]).max() <= tolerance, name


def replaced(text, *pairs):
    for old, new in pairs:
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text


def key_text(frame, value, mode):
    return "    - Frame: {}\n      Value: {{x: {}, y: {}, z: {}}}\n      Interp: {}\n".format(frame, *value, mode)


@pytest.mark.parametrize("name", sorted(path.name for path in PSX.glob("*.*") if path.suffix != ".json"))
def test_an_unedited_file_comes_back_byte_for_byte(tmp_path, name):
    cli("convert", PSX / name, tmp_path / "shot.pegbar")
    cli("convert", tmp_path / "shot.pegbar", tmp_path / name)
    assert (tmp_path / name).read_bytes() == (PSX / name).read_bytes()


@pytest.mark.parametrize("start, line_end", [("", "\n"), ("\ufeff", "\r\n")])
def test_moved_added_and_deleted_keys_change_nothing_else(tmp_path, start, line_end):
    text = start + replaced(DOOR.read_text(), ("      Interp: 2\n", "      Interp: 2\n      Note: mine\n"))
    (tmp_path / "in.asset").write_bytes(text.replace("\n", line_end).encode())
    keys = curves(clips(DOOR)[0])
    keys[0, "position"][1]["frame"] = 18
    keys[1, "rotation"].insert(2, {"frame": 40, "value": [0.1, 2, 3], "way": "hold"})
    del keys[4, "rumble"][2]
    shot, out, notes = save(tmp_path / "in.asset", tmp_path, channels=keys)
    wanted = replaced(text, ("    - Frame: 15\n", "    - Frame: 18\n"), (key_text(30, (80, 0, 0), 0), ""),
                      (key_text(45, (-20, 450, 10), 0), key_text(40, (0.1, 2, 3), 0) + key_text(45, (-20, 450, 10), 1)),
                      (key_text(45, (0, 0, 0), 3), key_text(45, (0, 0, 0), 0)))
    assert out.read_bytes() == wanted.replace("\n", line_end).encode() and not notes
    assert_moves_alike(motion(out), motion(shot))


@pytest.mark.parametrize("name", ["easing.asset", "odd_strings.asset", "faulty.asset", "hud_flash.asset"])
def test_a_new_last_key_leaves_the_other_keys_as_they_were(tmp_path, name):
    keys = curves(clips(PSX / name)[0])
    for curve in keys.values():
        curve.append({"frame": 9999, "value": curve[-1]["value"]})
    lines = iter(save(PSX / name, tmp_path, channels=keys)[1].read_text().splitlines())
    assert all(line in lines for line in (PSX / name).read_text().splitlines() if line != "      Interp: 7")


def test_the_initial_value_is_written_only_once_it_is_changed(tmp_path):
    keys = curves(clips(DOOR)[0])[4, "rumble"]
    keys[0]["way"] = "in"
    assert save(DOOR, tmp_path, channels={(4, "rumble"): keys})[1].read_text() == replaced(
        DOOR.read_text(), (key_text(6, (200, 0, 0), 0), key_text(6, (200, 0, 0), 2)))
    keys[0]["value"] = [9]
    out = save(DOOR, tmp_path, channels={(4, "rumble"): keys})[1]
    assert key_text(0, (9, 0, 0), 0) + key_text(6, (200, 0, 0), 2) in out.read_text()


def line(*keys):
    return {(0, "position"): [{"frame": frame, "value": [x, 0, -x], "way": way, **dict(*more)}
                              for frame, x, way, *more in keys]}


@pytest.mark.parametrize("channels, note", [
    (line((0, 0, "bounce-out"), (40, 10, "linear")), "curve that the format lacks"),
    (line((0, 0, "bezier", {"out": [[20, 9]] * 3}), (40, 10, "linear", {"in": [[-5, 0]] * 3})), "format lacks"),
    (line((0, 0, "in"), (5, 10, "linear", {"cycle": "ping-pong"})), "curve that the format lacks"),
    (line((0.5, 1, "in"), (7.25, 10, "default"), (7.5, 3, "linear"), (12.5, 4, "hold"),
          (20.75, 0, "out"), (30, 9, "hold")), "between frames"),
    (line((10, 5, "linear"), (20, 10, "linear")), "key at frame 0"),
    (line((0, 0, "bezier", {"handles": "automatic"}), (30, 10, "default", {"handles": "automatic"}),
          (40, 0, "linear")), ""),
    (line((0, 0, "in"), (9.999999, 10, "hold"), (10, 2, "out"), (20, 0, "linear")), ""),
    ({(2, "active"): [{"frame": 0, "value": [1]}, {"frame": 2, "value": [0]}, {"frame": 3, "value": [1]},
                      {"frame": 7, "value": [1], "cycle": "loop"}, {"frame": 29.5, "value": [0]}]}, "cycle"),
    ({(2, "active"): [], (4, "rumble"): [], (1, "uv_offset"): [{"frame": 0, "value": [4, 5]}]}, "new channel"),
], ids="easing bezier cycle between late smooth jump blink channels".split())
def test_any_curve_comes_back_as_the_same_motion(tmp_path, channels, note):
    shot, out, notes = save(DOOR, tmp_path, channels=channels, last_frame=90)
    assert note in notes if note else not notes
    assert_moves_alike(motion(out), motion(shot), 0.02 if note else 1e-4)
    assert clips(out)[0]["seconds"] == 3


def test_lists_are_emptied_filled_and_added(tmp_path):
    old = PSX / "old_crlf.asset"
    text = old.read_bytes().decode()
    out = save(old, tmp_path, channels={(0, "rotation"): []}, markers=[(3, 'skin "Old Bob" wave: 1 loop')])[1]
    assert out.read_bytes().decode() == text[:text.index("  Tracks:")] + (
        '  Tracks: []\n  SkinAnimEvents:\n  - Frame: 3\n    TargetObjectName: Old Bob\n'
        '    ClipName: "wave: 1"\n    Loop: 1\n').replace("\n", "\r\n")
    odd = PSX / "odd_strings.asset"
    out = save(odd, tmp_path, channels={(3, "position"): [{"frame": 0, "value": [1, 2, 3]}]})[1]
    assert out.read_text() == replaced(odd.read_text(), ("Keyframes: []\n", "Keyframes:\n" + key_text(0, (1, 2, 3), 0)))


def test_markers_are_written_as_events(tmp_path):
    intro = PSX / "intro_cutscene.asset"
    markers = [(4, "sound wind"), (100, "sound Tür pan 20 volume 7"), (9, "check this")]
    _, out, notes = save(intro, tmp_path, markers=markers)
    text = replaced(intro.read_text(), ("  - Frame: 0\n    ClipName", "  - Frame: 4\n    ClipName"),
                    ("creak", r'"T\xFCr"'), ("128", "7"))
    assert out.read_text() == text[:text.index("  SkinAnimEvents")] + "  SkinAnimEvents: []\n"
    assert "“check this”" in notes
    assert "only cutscenes" in save(DOOR, tmp_path, markers=[(1, "sound wind")])[2]


def test_only_the_edited_document_of_a_file_changes(tmp_path):
    text = (PSX / "easing.asset").read_text()
    other = DOOR.read_text()
    other = other[other.index("---"):]
    (tmp_path / "in.asset").write_text(text + other)
    out = save(tmp_path / "in.asset", tmp_path, last_frame=70)[1]
    assert out.read_text() == text.replace("Frames: 60", "Frames: 70") + other


@pytest.mark.parametrize("name", ["intro", "door_open", "hud_flash"])
def test_a_clip_of_a_pack_is_saved_as_an_asset(tmp_path, name):
    pack, out = PSX / "scene_v21.splashpack", tmp_path / "out.asset"
    cli("convert", pack, out, "--clip", name)
    assert_moves_alike(motion(out), motion(pack, "--clip", name))
    assert clips(out)[0]["markers"] == clips(pack, "--clip", name)[0]["markers"] and not findings(out)
    if name == "hud_flash":
        assert out.read_text() == (PSX / "hud_flash.asset").read_text().replace("m_Name: hud_flash", "m_Name: out")


def test_a_pack_is_never_written(tmp_path):
    shot = edit(PSX / "scene_v21.splashpack", tmp_path / "shot.pegbar", 1, last_frame=50)
    assert "only reads" in cli("convert", shot, tmp_path / "out.splashpack", status=None).stderr
    assert "Choose one" in cli("convert", shot, tmp_path / "out.asset", status=None).stderr
    cli("convert", shot, tmp_path / "out.asset", "--clip", "door_open")
    assert "DurationFrames: 50" in (tmp_path / "out.asset").read_text()


def test_a_layers_motion_becomes_an_animation(tmp_path):
    shot, out = tmp_path / "shot.pegbar", tmp_path / "hop.asset"
    cli("convert", DOOR, shot)
    insert_layer(
        shot,
        '<layer kind="group" id="98" name="Ball: 1">' + param("offset", (0, "linear", "0 0"), (1, "hold", "200 -50"))
        + param("visible", (0, "hold", 1), ("13/24", "hold", 0)) + '<layer kind="free-transform" id="99" name="Turn">'
        + param("rotation", (0, "linear", 0), (1, "hold", 90)) + param("scale-x", (0, "hold", 50))
        + "</layer></layer>")
    assert "scale" in cli("convert", shot, out, "--layer", "Ball: 1").stderr
    moves = motion(out)
    assert moves["Ball: 1", "position"][15].tolist() == [1, 0.25, 0]
    assert moves["Ball: 1", "rotation"][30].tolist() == [0, 0, -90]
    assert moves["Ball: 1", "active"][16:18].tolist() == [[1], [0]] and not findings(out)
