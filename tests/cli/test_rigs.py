"""How rigs are drawn."""
import shutil

import numpy as np
import pytest
from clips import SAMPLES, clips, curves, edit
from gltf_files import Gltf
from programs import cli, render

SCREEN = (56, 61, 76)


def picture(path, folder, *options, frame=0):
    return render(path, folder, "--size", "480x", "--frames", frame, *options)[frame].astype(int)


def crossing_squares(path):
    """A red one and a blue one, which pass through each other along the upright line in their middle."""
    file = Gltf({"mesh": 0}, materials=[{"pbrMetallicRoughness": {"baseColorFactor": colour}}
                                        for colour in ([1, 0, 0, 1], [0, 0, 1, 1])])
    corners = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    file["meshes"] = [{"primitives": [
        {"attributes": {"POSITION": file.accessor([[x, y + x / 7, x * lean] for x, y in corners])},
         "mode": 6, "material": index} for index, lean in enumerate((0.3, -0.3))]}]
    return file.clip("rest", (0, "translation", [0, 2], [[0, 0, 0]] * 2)).save(path)


def test_the_nearer_face_wins_and_edges_are_smooth(tmp_path):
    front = picture(crossing_squares(tmp_path / "a.glb"), tmp_path / "out", "--view", "front", "--without-layer",
                    "Paper")
    assert front[135, 200, :3].argmax() == 2 and front[135, 280, :3].argmax() == 0
    assert len(np.unique(front[..., 3])) > 10


@pytest.mark.parametrize("view", ["orbit", "front", "side", "top"])
def test_the_whole_motion_is_framed(tmp_path, view):
    frames = render(SAMPLES / "gwo/clean", tmp_path, "--clip", "reload_loop", "--view", view, "--size", "192x",
                    "--without-layer", "Paper")
    rows, columns = np.nonzero(np.max([frame[..., 3] for frame in frames.values()], 0))
    assert len(frames) == 19
    assert 0 < rows.min() and rows.max() < 107 and 0 < columns.min() and columns.max() < 191
    assert max(np.ptp(rows) / 108, np.ptp(columns) / 192) > 0.75


def test_only_clips_with_widgets_have_a_screen(tmp_path):
    def screen(clip):
        drawn = picture(SAMPLES / "psx/scene_v21.splashpack", tmp_path / clip, "--clip", clip)
        rows, columns = np.nonzero(np.abs(drawn[..., :3] - SCREEN).max(-1) <= 1)
        return (np.ptp(columns), np.ptp(rows)) if len(rows) > 1000 else None
    width, height = screen("hud_flash")
    assert width / height == pytest.approx(320 / 240, abs=0.03) and screen("door_open") is None


def test_what_is_not_there_is_named(tmp_path):
    source = crossing_squares(tmp_path / "a.glb")
    assert "the clips are “rest”" in cli("render", source, "--clip", "run", "-o", tmp_path / "a.png", status=1).stderr
    assert "no camera" in cli("render", source, "--view", "camera", "-o", tmp_path / "a.png", status=1).stderr
    assert "none of orbit" in cli("render", source, "--view", "back", "-o", tmp_path / "a.png", status=2).stderr


def test_no_export_replaces_a_source(tmp_path):
    weapon = shutil.copytree(SAMPLES / "gwo/clean", tmp_path / "pack") / "weapons/firearms/shotgun.json"
    before = weapon.read_bytes()
    assert "comes from this file" in cli("render", weapon, "-o", weapon, status=1).stderr
    assert weapon.read_bytes() == before


def test_a_huge_value_survives_saving(tmp_path):
    source = crossing_squares(tmp_path / "a.glb")
    channel = next(iter(curves(clips(source)[0])))
    shot = edit(source, tmp_path / "a.pegbar", 0, {channel: [{"frame": 0, "value": [1e30, 0, 0]}]})
    assert curves(clips(shot)[0])[channel][0]["value"] == [1e30, 0, 0]
    assert picture(shot, tmp_path / "out").shape == (270, 480, 4)
