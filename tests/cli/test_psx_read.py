"""PSX assets and splashpacks as tracks, and their findings."""
import json
import struct

import numpy as np
import pytest
from clips import SAMPLES, clips, curves, edit, findings
from programs import cli, info, render

PSX = SAMPLES / "psx"
EXPECTED = json.loads((PSX / "expected.json").read_text())
DOOR = (PSX / "door_open.asset").read_text()
PACK = (PSX / "scene_v21.splashpack").read_bytes()
PROPERTIES = ["position", "rotation", "position", "rotation", "active", "shown", "shown", "progress", "position",
              "color", "h", "rumble", "rumble", "uv_offset"]
UNNAMED = {0: "Camera", 1: "Camera", 10: "Camera", 11: "Small motor", 12: "Large motor"}


def at(frames):
    return "--at=" + ",".join(map(str, frames))


def values_of(clip, wanted):
    name = (UNNAMED.get(wanted["type"], wanted["target"]), PROPERTIES[wanted["type"]])
    track, = (track for track in clip["tracks"] if (track["target"], track["property"]) == name)
    assert track["keys"] == wanted.get("key_count", len(wanted.get("keys_frame_interp_raw", ())))
    return np.array([row + [0] * (3 - len(row)) for row in track["values"]])


def events_of(clip):
    return sorted((round(marker["seconds"] * 30), text)
                  for marker in clip["markers"] for text in marker["name"].split(" | "))


def wanted_events(wanted):
    def name(event):
        return f'"{event["ClipName"]}"' if " " in event["ClipName"] else event["ClipName"]
    skins = [(event["Frame"], f"skin {event['TargetObjectName']} {name(event)}" + " loop" * event["Loop"])
             for event in wanted.get("skin_events", ())]
    sounds = [(event["Frame"], f"sound {name(event)}" + f" volume {event['Volume']}" * (event["Volume"] != 100)
               + f" pan {event['Pan']}" * (event["Pan"] != 64)) for event in wanted.get("audio_events", ())]
    return sorted(skins + sounds)


def written(folder, data, name="clip.asset"):
    (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return folder / name


def patched(offset, data):
    return PACK[:offset] + data + PACK[offset + len(data):]


def rules(path, *options):
    return sorted((finding["rule"], finding["subject"]) for finding in findings(path, *options))


@pytest.mark.parametrize("name", EXPECTED["assets"])
def test_assets_have_their_values_and_events(name):
    wanted = EXPECTED["assets"][name]
    clip, = clips(PSX / name, at(wanted["frames"]))
    assert (clip["name"], clip["fps"]) == (wanted["name"], [30, 1])
    assert round(clip["seconds"] * 30) == wanted["duration_frames"]
    for track in wanted["tracks"]:
        if track["key_count"]:
            assert values_of(clip, track) == pytest.approx(np.array(track["values"]), rel=1e-5, abs=1e-5)
    assert events_of(clip) == wanted_events(wanted)


@pytest.mark.parametrize("name, scale", [("scene_v21.splashpack", 100), ("scene_v17.splashpack", 100),
                                         ("scene_v21.splashpack", 25)])
def test_packs_play_as_the_engine_does(name, scale):
    place, angles = np.array([1, -1, 1]) * 4096 / scale, np.array([-1, 1, -1]) * 1024 / 180
    for index, wanted in enumerate(EXPECTED["splashpacks"][name]["clips"]):
        clip = clips(PSX / name, at(wanted["frames"]), f"--gte-scale={scale}")[index]
        assert (clip["name"], round(clip["seconds"] * 30)) == (wanted["name"], wanted["duration_frames"])
        for track in wanted["tracks"]:
            raw = values_of(clip, track) * {0: place, 2: place, 1: angles, 3: angles}.get(track["type"], 1)
            assert np.abs(raw - track["raw_values"]).max() <= 2
        assert events_of(clip) == wanted_events(wanted)
    assert not info(PSX / name)["warnings"] and not findings(PSX / name)


@pytest.mark.parametrize("name", EXPECTED["lint"])
def test_findings_name_their_tracks(name):
    found = [(rule, int(subject[6:]) if subject.startswith("track ") else None) for rule, subject in rules(PSX / name)]
    assert sorted(found, key=str) == sorted(((f["rule"], f["track"]) for f in EXPECTED["lint"][name]), key=str)


def test_findings_follow_the_edits(tmp_path):
    keys = [{"frame": 0, "value": [0, 0, 0]}, {"frame": 50, "value": [900, 0, 0]}]
    shot = edit(PSX / "door_open.asset", tmp_path / "a.pegbar", 0, {(0, "position"): keys})
    assert rules(shot) == [("P08", "track 0"), ("P10", "track 0")]
    assert rules(shot, "--gte-scale=200") == [("P08", "track 0")]
    assert rules(edit(PSX / "door_open.asset", shot, 0, last_frame=9000)) == [("P02", "clip")]
    faulty = curves(clips(PSX / "faulty.asset")[0])
    changes = {channel: keys[:1] for channel in faulty if channel[1] == "position"}
    mended = rules(edit(PSX / "faulty.asset", shot, 0, changes | {(0, "position"): [], (0, "h"): []}, markers=[]))
    assert {rule for rule, _ in mended} == {"P01", "P07", "P10", "P11", "P12", "P13", "P14"}


def test_a_file_can_hold_many_clips_among_other_documents(tmp_path):
    body = DOOR[DOOR.index("---"):]
    path = written(tmp_path, DOOR + "--- !u!1 &5\nGameObject:\n  odd: [\n" + body * 16)
    assert len(clips(path)) == 17
    assert set(rules(path)) == {("P01", "clip"), ("P05", "animations")}


def test_doubled_keys_arrive_at_the_first_and_a_later_track_wins():
    tracks = {(t["target"], t["property"]): t["values"] for t in clips(PSX / "faulty.asset", at([5, 10]))[0]["tracks"]}
    assert [row[0] for row in tracks["Twice", "position"]] == pytest.approx([0.5, 5])
    assert tracks["Wrap", "rotation"] == [[0, 0, 0]] * 2 and tracks["Wrap", "rotation 2"][0][1] > 0


def test_lights_are_read_from_assets_and_packs(tmp_path):
    text = DOOR.replace("TrackType: 2\n    ObjectName: Door", "TrackType: 14\n    LightName: Lamp")
    assert (0, "position") in curves(clips(written(tmp_path, text))[0])
    assert clips(tmp_path / "clip.asset")[0]["tracks"][0]["target"] == "Lamp"
    hud = EXPECTED["splashpacks"]["scene_v21.splashpack"]["clips"][3]["record_offset"]
    colour = struct.unpack_from("<I", PACK, hud + 4)[0] + 4 * 12
    pack = written(tmp_path, patched(colour, bytes([15, 3, 0, 2, 0, 0, 0, 0])), "a.splashpack")
    track, = (track for track in clips(pack, at([10]))[3]["tracks"] if track["target"] == "Light 2")
    assert track["values"][0] == pytest.approx([1, 32 / 255, 0])


@pytest.mark.parametrize("text", [
    "\ufeff" + DOOR.replace("\n", "\r\n"),
    DOOR.replace(": \n", ":\n").rstrip(),
    DOOR.replace("dc50b0", "000000"),
    DOOR.replace("dc50b0", "000000").replace("PSXAnimationClip", ""),
    DOOR.replace("y: 0, ", "y: 0,\n        ").replace("Door\n", '"D\\x6F\\\n      \\U0000006Fr" # the big one\n\n'),
], ids=["bom-crlf", "trimmed", "by-class", "by-fields", "folded"])
def test_variants_read_alike(tmp_path, text):
    assert clips(written(tmp_path, text)) == clips(PSX / "door_open.asset")


def test_surrogates_are_joined(tmp_path):
    assert clips(written(tmp_path, DOOR.replace("Door", r'"\uD83D\uDEAA"')))[0]["tracks"][0]["target"] == "🚪"


@pytest.mark.parametrize("data, cause", [
    (DOOR.replace("1.25", "NaN"), "Line 27: y must be a finite number"),
    (DOOR.replace("1.25", "-Infinity"), "finite"),
    (DOOR.replace("Frame: 15", "Frame: 1.5"), "whole number"),
    (DOOR.replace("Door", "'Door"), "never closed"),
    (DOOR.replace("      Interp: 2", "       Interp: 2"), "indentation"),
    (DOOR.replace("Door", "[" * 999), "nested"),
    (DOOR[:DOOR.index("  m_Script")], "not a PSX clip"),
    (DOOR.replace("\n", "\r"), "CR alone"),
    (bytes(11) + b"\x16" + bytes(99), "binary form"),
    (patched(2, b"\x10"), "version 16"),
    (PACK[:1300], "cut short"),
    (patched(108, b"\xff" * 4), "cut short"),
], ids=range(12))
def test_bad_files_are_refused_with_the_cause(tmp_path, data, cause):
    assert cause in cli("info", written(tmp_path, data), status=1).stderr


def test_what_is_guessed_is_told(tmp_path):
    assert "Interp is missing" in info(written(tmp_path, DOOR.replace("      Interp: 2\n", "")))["warnings"][0]
    newer = written(tmp_path, patched(2, b"\x63"), "a.splashpack")
    assert "Version 99" in info(newer)["warnings"][0]
    assert events_of(clips(newer)[1]) == [(15, "skin NPC clip_1"), (40, "skin NPC clip_0 loop")]
    door = struct.unpack_from("<I", PACK, 1192 + 4)[0]
    assert "skipped" in info(written(tmp_path, patched(door, b"\x0a"), "a.splashpack"))["warnings"][0]


def test_the_camera_looks_along_z_with_x_to_its_right(tmp_path):
    text = (PSX / "intro_cutscene.asset").read_text().replace("{x: 25, y: 350, z: 0}", "{x: 0, y: 340, z: 0}")
    text = text.replace("Frame: 100\n      Value", "Frame: 0\n      Value")
    frame = render(written(tmp_path, text), tmp_path / "out", "--view", "camera", "--size", "160x", "--frames", "0")[0]
    rows, columns = np.nonzero(frame[..., 2] - frame[..., 0] > 40)
    assert columns.mean() > 90 and rows.mean() > 55
