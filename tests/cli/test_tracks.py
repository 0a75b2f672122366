"""pegbar-cli tracks, on the curves of version-2.pegbar."""
import json

import pytest
from krita_files import patch, write_kra
from programs import DATA, cli

SHOT = DATA / "version-2.pegbar"


def tracks(*options):
    (clip,) = json.loads(cli("tracks", SHOT, "--json", *options).stdout)["clips"]
    return {(track["target"], track["property"]): track for track in clip["tracks"]}


def test_the_clip():
    (clip,) = json.loads(cli("tracks", SHOT, "--json").stdout)["clips"]
    assert [clip[key] for key in ("name", "fps", "seconds")] == ["document", [24, 1], 0.5]
    assert clip["markers"][1] == {"name": "hit & <run>", "frame": 6, "seconds": 0.25}
    assert [(track["target"], track["property"], track["keys"], track["values"]) for track in clip["tracks"]] == [
        ("group", "opacity", 3, []), ("group/ball", "visible", 3, []), ("group/ball", "offset", 4, []),
        ("fades", "blend", 2, []), ("paper", "default-pixel", 2, [])]


def test_keys():
    found = tracks()
    opacity, offset = found["group", "opacity"]["curve"], found["group/ball", "offset"]["curve"]
    assert [(key["frame"], key["value"], key["way"]) for key in opacity] == [
        (0, [100], "linear"), (2, [60], "in"), (4, [100], "linear")]
    assert (opacity[1]["arguments"], opacity[2]["cycle"], opacity[2]["run"]) == ([2], "loop", 2)
    assert offset[1]["out"] == [pytest.approx([1.2, 9])] * 2 and "in" not in offset[0]


def test_values_at_frames():
    found = tracks("--at=-3,1,2.5,3,7,8")
    assert [value for (value,) in found["group", "opacity"]["values"]] == pytest.approx([100, 80, 62.5, 70, 70, 100])
    assert found["group/ball", "offset"]["values"][-1] == [80, 10]
    blend = found["fades", "blend"]
    assert [blend["choices"][int(value)] for (value,) in blend["values"]] == ["normal"] * 5 + ["difference"]


def test_values_at_seconds():
    assert tracks("--seconds", "0.125,0.25") == tracks("--at", "3,6")


def test_text():
    assert "  group, opacity: 3 keys\n    0: 100 (linear)\n    2: 60 (in 2)\n    4: 100 (loop)\n" in cli(
        "tracks", SHOT).stdout
    assert "  fades, blend: 2 keys\n    9.5: difference\n" in cli("tracks", SHOT, "--at", 9.5).stdout


def test_choosing_a_clip():
    assert tracks("--clip", "document") == tracks()
    done = cli("tracks", SHOT, "--clip", "walk", status=1)
    assert all(word in done.stderr for word in ("version-2.pegbar", "“walk”", "“document”")) and not done.stdout


def test_a_document_without_curves(tmp_path):
    still = write_kra(tmp_path / "still.kra", lambda kra: [kra.paint("red", patch((0, 0, 255, 255)))])
    assert json.loads(cli("tracks", still, "--json", "--at", 0).stdout)["clips"][0]["tracks"] == []
