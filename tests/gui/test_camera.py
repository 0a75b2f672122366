"""The camera and file layers in the window."""
import numpy as np
from desktop import wait_for
from PIL import Image
from programs import info, probe, render, rgba


def ink_at(frame):
    rows, columns = np.nonzero(frame[:, :, :3].max(axis=2) < 128)
    return round(columns.mean() + 0.5), round(rows.mean() + 0.5)


def test_frame_is_dragged_and_exports_go_through_it(shot, tmp_path):
    window = shot.window
    shot.stroke((230, 210))
    window.activate("new-layer-of-kind", "'camera'")
    window.set_field("Camera width", 200)
    window.set_field("Camera height", 100)
    window.keys("k")
    window.activate("frame", "4")
    shot.stroke((150, 180), (160, 185), (170, 190))
    window.click("Turn on auto-key")
    shot.stroke((150, 180), (160, 185), (170, 190))
    shot.stroke((320, 260), (300, 250), (270, 235))
    shot.stroke((340, 210), (320, 300), (220, 340))
    curves = shot.layers()[0]["curves"]
    assert [curves[name][1]["value"] for name in ("position", "zoom", "rotation")] == [[220, 210], 200, 90]

    window.export(tmp_path / "out/#.png")
    wait_for((tmp_path / "out/15.png").exists, "the export")
    assert rgba(tmp_path / "out/15.png").shape == (100, 200, 4)
    frames = render(shot.path, tmp_path / "half", "--size", "100x")
    assert (ink_at(frames[0]), ink_at(frames[4])) == ((65, 30), (50, 15))
    assert np.abs(np.subtract(ink_at(rgba(tmp_path / "out/15.png")), (100, 30))).max() <= 1
    assert info(shot.path)["export_width"] == 200
    window.export(tmp_path / "a.mp4")
    wait_for((tmp_path / "a.mp4").exists, "the video")
    assert probe(tmp_path / "a.mp4")["height"] == 100


def test_painting_through_the_camera_lands_under_the_pen(shot, tmp_path):
    window = shot.window
    layer = window.state("layer")
    window.activate("set-property", "('depth', [100.0])")
    window.activate("new-layer-of-kind", "'camera'")
    window.activate("set-property", "('resolution', [300.0, 200.0])")
    window.activate("set-camera", "(260.0, 170.0, 250.0, 30.0)")
    window.activate("layer", f"uint32 {layer}")
    window.click("Look Through the Camera")
    at = window.actual_size(300, 200)
    window.drag([at(70, 130)])
    assert np.abs(np.subtract(ink_at(render(shot.save(), tmp_path)[0]), (70, 130))).max() <= 1

    window.activate("set-property", "('depth', [-50.0])")
    window.drag([at(70, 130)])
    wait_for(lambda: window.shows("The camera has gone past"), "the refusal")


def test_file_layer_reloads_and_is_relinked(shot, tmp_path):
    window = shot.window
    (tmp_path / "plates").mkdir()

    def shows(colour):
        wait_for(lambda: shot.screen_pixel(300, 300)[:3] == colour, f"the colour {colour}")

    for frame, name, colour, action, dialog in ((0, "a.png", (255, 0, 0), "ask-file-layer", "New File Layer"),
                                                (3, "b.png", (0, 0, 255), "ask-link-file", "Link a File")):
        Image.new("RGB", (400, 400), colour).save(tmp_path / "plates" / name)
        window.activate("frame", str(frame))
        window.activate(action)
        window.choose_file(dialog, tmp_path / "plates" / name)
        shows(colour)
    Image.new("RGB", (400, 400), (0, 255, 0)).save(tmp_path / "plates/b.png")
    shows((0, 255, 0))

    (tmp_path / "plates").rename(tmp_path / "moved")
    window.click("Relink 2 Missing Files…")
    window.choose_file("Relink “a.png”", tmp_path / "moved/a.png")
    shows((0, 255, 0))
    frames = render(shot.save(), tmp_path / "out")
    assert [frames[frame][0, 0].tolist() for frame in (2, 3)] == [[255, 0, 0, 255], [0, 255, 0, 255]]


def test_its_rows_are_folded_and_its_keys_move_together(shot):
    window = shot.window
    layer = window.state("layer")
    window.activate("new-layer-of-kind", "'camera'")
    camera = window.state("layer")
    window.activate("frame", "4")
    window.activate("key-camera")
    window.drag([shot.cell(0, 4), shot.cell(0, 6), shot.cell(0, 9)])
    assert [[key["frame"] for key in keys] for keys in shot.layers()[0]["curves"].values()] == [[9]] * 3

    window.click_at(*shot.switch(1, "name"))
    window.wait_for_state("layer", layer)
    x, y = shot.switch(0, "visible")
    window.click_at(x + 20, y)
    window.click_at(*shot.switch(1, "name"))
    window.wait_for_state("layer", camera)


def test_the_toolbox_lights_no_tool_while_it_is_current(shot):
    def is_lit():
        red, _, blue = window.desktop.screenshot().getpixel((x + 4, y + height // 2))[:3]
        return blue > red + 80

    window = shot.window
    x, y, _, height = window.find("Brush")
    window.activate("new-layer-of-kind", "'camera'")
    wait_for(lambda: not is_lit(), "the brush to go out")
    window.keys("Down")
    wait_for(is_lit, "the brush to light")


def test_depth_is_within_reach_once_there_is_one(shot):
    shot.window.activate("new-layer-of-kind", "'camera'")
    shot.window.keys("Down")
    shot.window.set_field("Depth", 50)
    assert shot.layers()[1]["depth"] == 50
