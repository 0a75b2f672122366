"""The spellings and behaviour that scripts rely on."""
import os
import pty
import resource
import signal
import subprocess
import zipfile

import numpy as np
import pytest
from desktop import wait_for
from krita_files import patch, replace_in, rezip, write_kra
from programs import CLI, DATA, DEMO, cli, decode, info, probe, render, rgba, sheet

VERSION_1 = DATA / "version-1.pegbar"
VERSION_2 = DATA / "version-2.pegbar"
VERSION_3 = DATA / "version-3.pegbar"


@pytest.fixture
def counter(tmp_path):
    """Frame n is a square whose red is 20 n, on the left half of an odd-sized canvas, under a hidden green one."""
    keys = [(n, patch((0, 0, 20 * n, 255)), 0, 0) for n in range(12)]
    return write_kra(tmp_path / "counter.kra", lambda kra: [
        kra.paint("count", keys), kra.paint("é", patch((0, 255, 0, 255)), visible=0, x=64)], frames=12, size=(129, 65))


def numbers(frames):
    return {frame: pixels[5, 5, 0] // 20 for frame, pixels in frames.items()}


def test_help_and_version():
    assert all(word in cli("--help").stdout for word in ("render", "convert", "info", "tracks"))
    assert "--frames" in cli("render", "--help").stdout
    assert cli("--version").stdout.startswith("pegbar-cli 0.")


@pytest.mark.parametrize("arguments", [
    "", "paint", "info", "info IN IN", "render IN", "render IN -o a.avi", "render IN -o a.png", "convert IN a.png",
    *(f"render IN -o #.png {option}" for option in (
        "--frames 5-2", "--frames=-1", "--frames a", "--frames 0-9999999", "--fps 0", "--size 5", "--size 0x5",
        "--size 99999x5", "--threads 0", "--background mauvish", "--resample fine", "--what",
        "--number-from=-1", "--number-from a", "--number-from 1000000")),
    "tracks", "tracks IN IN", "tracks IN --at 1 --seconds 1", "tracks IN --at a", "tracks IN --at 1,,2",
    "tracks IN --seconds nan", "tracks IN --at 1e9"])
def test_wrong_usage(arguments, counter, tmp_path):
    done = cli(*(counter if word == "IN" else word for word in arguments.split()), status=2, cwd=tmp_path)
    assert done.stderr and not done.stdout and list(tmp_path.iterdir()) == [counter]


@pytest.mark.parametrize("content, cause", [(None, "No such file"), (b"", "empty"), (b"hello", "not a document"),
                                            (VERSION_1.read_bytes()[:900], "cut short")], ids=range(4))
def test_unreadable_input(content, cause, tmp_path):
    if content is not None:
        (tmp_path / "shot.pegbar").write_bytes(content)
    assert cause in cli("info", tmp_path / "shot.pegbar", status=1).stderr.split("shot.pegbar: ")[1]


def test_info(counter):
    found = info(counter)
    assert [found[key] for key in ("width", "height", "fps", "first_frame", "last_frame")] == [129, 65, [24, 1], 0, 11]
    assert [(layer["name"], layer["visible"]) for layer in found["layers"]] == [("é", False), ("count", True)]
    assert "count: 12 keys" in cli("info", counter).stdout


def test_frames_and_names(counter, tmp_path):
    cli("render", counter, "-o", tmp_path / "take #2: ü/%d %s ###.PNG", "--frames", "9-13", env={"LC_ALL": "C"})
    cli("render", counter, "-o", tmp_path / "one.png", "--frames", 4)
    assert sorted(os.listdir(tmp_path / "take #2: ü")) == [f"%d %s {n:03}.PNG" for n in range(9, 14)]
    assert rgba(tmp_path / "take #2: ü/%d %s 013.PNG")[5, 5, 0] == 220 and rgba(tmp_path / "one.png")[5, 5, 0] == 80


def test_fps_keeps_the_duration(counter, tmp_path):
    assert numbers(render(counter, tmp_path / "a", "--fps", 10)) == {0: 0, 1: 2, 2: 4, 3: 7, 4: 9}
    cli("convert", counter, tmp_path / "slow.pegbar", "--fps", "12.5")
    cli("convert", tmp_path / "slow.pegbar", tmp_path / "back.pegbar", "--fps", 24)
    assert info(tmp_path / "slow.pegbar")["fps"] == [25, 2]
    assert sheet(tmp_path / "back.pegbar", 1) == sheet(counter, 1)


def test_fps_warns_of_unseen_drawings(counter, tmp_path):
    assert cli("convert", counter, tmp_path / "a.pegbar", "--fps", 48).stderr == ""
    done = cli("render", counter, "-o", tmp_path / "#.png", "--fps", 12)
    assert "counter.kra: warning: at 12 fps, 5 drawings fall between" in done.stderr and not done.stdout


def test_number_from(counter, tmp_path):
    assert numbers(render(counter, tmp_path, "--frames", "2-3", "--number-from", 1001)) == {1003: 2, 1004: 3}


def test_layer_and_background(counter, tmp_path):
    frame = render(counter, tmp_path, "--layer", "e\u0301", "--background", "#00f")[3]
    assert tuple(frame[5, 5]) == (0, 0, 255, 255) and tuple(frame[5, 70]) == (0, 255, 0, 255)
    assert "“count”" in cli("render", counter, "-o", tmp_path / "#.png", "--layer", "none", status=1).stderr


def test_size(counter, tmp_path):
    small = render(counter, tmp_path / "a", "--size", "43x")[10]
    assert small.shape == (22, 43, 4)
    assert set(small[..., 0][small[..., 3] > 8]) == {200}  # no dark fringe
    large = render(counter, tmp_path / "b", "--size", "387x195", "--resample", "pixels")[10]
    assert (large == render(counter, tmp_path / "c")[10].repeat(3, 0).repeat(3, 1)).all()


def test_pixels_depend_on_nothing_else(tmp_path):
    together = render(DEMO, tmp_path / "a", "--frames", "4-9", "--threads", 3)
    for level in ("plain", "baseline"):
        cli("render", DEMO, "-o", tmp_path / "b.png", "--frames", 8, "--threads", 1,
            env={**os.environ, "PEGBAR_CPU": level})
        assert (rgba(tmp_path / "b.png") == together[8]).all()


def test_mp4(counter, tmp_path):
    cli("render", counter, "-o", "concat:50%d.mp4", "--fps", "23.976", cwd=tmp_path)
    stream, frames = probe(tmp_path / "concat:50%d.mp4"), decode(tmp_path / "concat:50%d.mp4")
    assert [stream[key] for key in ("codec_name", "pix_fmt", "color_space", "width", "height", "r_frame_rate")] == [
        "h264", "yuv420p", "bt709", 130, 66, "24000/1001"]
    assert float(stream["duration"]) == pytest.approx(12 * 1001 / 24000, abs=0.002)
    assert np.abs(frames[:, 30, 30] - [(20 * n, 0, 0) for n in range(12)]).max() <= 4
    assert frames[:, 30, 100].min() >= 253


@pytest.mark.parametrize("name", ["out.mp4", "####.png"])
def test_ctrl_c_leaves_no_broken_file(name, tmp_path):
    (tmp_path / "out.mp4").write_text("earlier")
    process = subprocess.Popen([CLI, "render", DEMO, "-o", tmp_path / name, "--frames", "0-99999"])
    wait_for(lambda: len(os.listdir(tmp_path)) > 1, "the export to start")
    process.send_signal(signal.SIGINT)
    assert process.wait() == -signal.SIGINT
    assert (tmp_path / "out.mp4").read_text() == "earlier"
    assert all(rgba(path).shape == (720, 1280, 4) for path in tmp_path.iterdir() if path.name != "out.mp4")


@pytest.mark.parametrize("command", ["convert IN out.pegbar", "render IN -o out.mp4",
                                     "render IN -o out.png --frames 0"])
def test_a_full_disk_keeps_the_earlier_file(command, tmp_path):
    name = next(word for word in command.split() if word.startswith("out."))
    (tmp_path / name).write_text("earlier")
    done = cli(*(DEMO if word == "IN" else word for word in command.split()), status=1, cwd=tmp_path,
               preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000)))
    assert name in done.stderr and "too large" in done.stderr
    assert os.listdir(tmp_path) == [name] and (tmp_path / name).read_text() == "earlier"


def test_progress_shows_only_on_a_terminal(counter, tmp_path):
    assert cli("render", counter, "-o", tmp_path / "#.png").stderr == ""
    screen, terminal = pty.openpty()
    subprocess.run([CLI, "render", counter, "-o", tmp_path / "#.png"], stderr=terminal, check=True)
    assert b"%" in os.read(screen, 1000)
    os.close(screen)
    os.close(terminal)


def test_a_saved_file_has_a_thumbnail_however_large_its_canvas(tmp_path):
    source = write_kra(tmp_path / "a.kra", lambda kra: [kra.paint("red", patch((0, 0, 255, 255)))], size=(16384, 8192))
    cli("convert", source, tmp_path / "a.pegbar")
    with zipfile.ZipFile(tmp_path / "a.pegbar") as saved:
        first, thumbnail = saved.infolist()[0], rgba(saved.open("thumbnail.png"))
    assert (first.filename, first.compress_type) == ("mimetype", zipfile.ZIP_STORED)
    assert thumbnail.shape == (128, 256, 4) and thumbnail[0, :2].tolist() == [[255, 0, 0, 255], [255] * 4]
    assert "limit of 8192" in cli("render", source, "-o", tmp_path / "a.mp4", status=1).stderr


@pytest.mark.parametrize("original", [VERSION_1, VERSION_2, VERSION_3], ids=lambda path: path.stem)
def test_every_version_still_opens(original, tmp_path):
    cli("convert", original, tmp_path / "saved again.pegbar")
    assert info(tmp_path / "saved again.pegbar") == info(original)
    for source in (original, rezip(original, tmp_path / "packed again.pegbar"), tmp_path / "saved again.pegbar"):
        frames = render(source, tmp_path / "frames")
        assert (np.vstack(list(frames.values())) == rgba(original.with_suffix(".png"))).all()


def test_version_4_has_every_kind(tmp_path):
    """Filters and shapes come from libraries, whose versions may differ by a level or two."""
    original = DATA / "version-4.pegbar"
    cli("convert", original, tmp_path / "saved again.pegbar")
    assert info(tmp_path / "saved again.pegbar") == info(original)
    kinds = {layer["kind"] for top in info(original)["layers"] for layer in (top, *top["masks"])}
    assert kinds == {"paint", "fill", "clone", "file", "vector", "camera", "adjust-hsl-layer", "blur-mask",
                     "transparency-mask", "free-transform", "perspective", "warp", "cage", "mesh", "liquify",
                     "baked-frames"}
    for source in (original, tmp_path / "saved again.pegbar"):
        frames = np.vstack(list(render(source, tmp_path / "frames").values()))
        assert np.abs(frames - rgba(original.with_suffix(".png"))).max() <= 3


def test_version_5_has_references_sounds_and_its_last_export(tmp_path):
    original = DATA / "version-5.pegbar"
    cli("convert", original, tmp_path / "saved again.pegbar")
    assert info(tmp_path / "saved again.pegbar") == info(original)
    assert [(layer["name"], layer["media"]["type"], layer["start"], layer["speed"], layer["after"])
            for layer in info(original)["layers"] if "media" in layer] == [
        ("line", "sound", 3, 100, "nothing"), ("fall_4", "still", 0, 100, "hold"),
        ("fall", "sequence", 0, 50, "ping-pong"), ("take", "video", 2, 100, "nothing")]
    for source in (original, tmp_path / "saved again.pegbar"):
        frames = np.vstack(list(render(source, tmp_path / "frames").values()))
        assert (frames == rgba(original.with_suffix(".png"))).all()
        cli("render", source, "--as-saved", "-o", tmp_path / "a.gif")
        assert rgba(tmp_path / "a.gif")[(0, 32), (0, 48)][:, 3].tolist() == [0, 255]


def test_version_6_has_rigs_and_drivers(tmp_path):
    original, again = DATA / "version-6.pegbar", tmp_path / "saved again.pegbar"
    cli("convert", original, again)
    assert info(again) == info(original)
    assert [layer["kind"] for layer in info(original)["layers"][2]["layers"]] == ["clip"] * 2 + ["driver"] * 4
    assert "P01" not in cli("lint", again, status=1).stdout
    cli("convert", again, tmp_path / "lever.animation.json", "--layer", "lever")
    assert "<a> & b" in (tmp_path / "lever.animation.json").read_text()
    cli("convert", original, tmp_path / "baked.kra")
    for source, stray in ((original, 0), (again, 0), (tmp_path / "baked.kra", 0.01)):
        frames = np.vstack(list(render(source, tmp_path / "frames").values()))
        assert (np.abs(frames - rgba(original.with_suffix(".png"))) > 3).mean() <= stray


def test_version_7_has_scenes(tmp_path):
    original, again = DATA / "version-7.pegbar", tmp_path / "saved again.pegbar"
    cli("convert", original, again)
    assert info(again) == info(original)
    rigs = [layer for layer in every_layer(info(original)["layers"]) if layer["kind"] == "rig"]
    assert sorted(rig["library"]["scene"] for rig in rigs) == ["Fair", "Reach"]
    cli("convert", again, tmp_path / "fair.fmtion", "--layer", "fair.fmtion")
    assert (tmp_path / "fair.fmtion").read_bytes() == (DATA / "clips/fmtion/fair.fmtion").read_bytes()
    cli("convert", original, tmp_path / "baked.kra")
    for source, stray in ((original, 0), (again, 0), (tmp_path / "baked.kra", 0.01)):
        frames = np.vstack(list(render(source, tmp_path / "frames").values()))
        assert (np.abs(frames - rgba(original.with_suffix(".png"))) > 3).mean() <= stray


def every_layer(layers):
    for layer in layers:
        yield layer
        yield from every_layer(layer.get("layers", []))


def test_version_1_has_its_keyed_layers_on_the_timeline():
    rows = [(layer["in_timeline"], bool(layer["curves"] or layer.get("animated")))
            for layer in every_layer(info(VERSION_1)["layers"])]
    assert set(rows) == {(True, True), (False, False)} and len(rows) > 10


def test_version_2_is_read_whole(tmp_path):
    found = info(VERSION_2)
    layers = {layer["name"]: layer for layer in every_layer(found["layers"])}
    assert found["first_number"] == 1001
    assert [(marker["name"], marker["frame"]) for marker in found["markers"]] == [("start", 0), ("hit & <run>", 6)]
    assert [(key.get("cycle"), key.get("run"), key.get("label")) for key in layers["cycles"]["keys"]] == [
        (None, None, None), (None, None, 3), (None, None, None), (None, None, None), ("ping-pong", 3, None)]
    assert layers["cycles"]["drawings"] == ["A", "B", "C", "D", "E"]
    assert [key.get("fade") for key in layers["fades"]["keys"]] == [None, "custom", "hold", None]
    assert layers["fades"]["keys"][1]["arguments"] == [0.1, 0.6, 0.3, 1] and layers["fades"]["fade"] == "linear"
    assert [name for name, layer in layers.items() if layer["solo"]] == ["fades"]
    assert [name for name, layer in layers.items() if not layer["in_timeline"]] == ["paper"]
    cli("convert", VERSION_2, tmp_path / "again.pegbar")
    with zipfile.ZipFile(tmp_path / "again.pegbar") as saved:
        text = saved.read("document.xml").decode()
    assert all(word in text for word in ('pinned="1"', 'handles="aligned"', 'handles="automatic"'))


def test_version_3_has_a_palette(tmp_path):
    assert [(swatch["colour"], swatch["name"]) for swatch in info(VERSION_3)["palette"]] == [
        ("#1a1a1f", "Ink"), ("#f08c3c", 'Fur & <"tail">'), ("#f08c3c", ""), ("#00ff7f", "Grün 緑")]
    assert info(VERSION_2)["palette"] == []
    changed = replace_in(VERSION_3, tmp_path / "odd.pegbar", "document.xml", b"#00ff7f", b"#00ff7g")
    assert "“#00ff7g”" in cli("info", changed, status=1).stderr


@pytest.mark.parametrize("old, new, cause", [
    (b'version="1" ', b'version="99" ', "newer Pegbar"), (b'kind="group"', b'kind="hologram"', "“hologram”"),
    (b'first-placement="0"', b'first-placement="99999"', "placements"), (b'time="0"', b'time="-1"', "“-1”")])
def test_a_native_file_is_read_whole_or_refused(old, new, cause, tmp_path):
    changed = replace_in(VERSION_1, tmp_path / "odd.pegbar", "document.xml", old, new)
    before = changed.read_bytes()
    message = cli("convert", changed, changed, status=1).stderr
    assert "odd.pegbar" in message and cause in message and changed.read_bytes() == before


@pytest.mark.parametrize("old, new", [
    (b'cycle="ping-pong"', b'cycle="spiral"'), (b'easing="custom"', b'easing="wobble"'),
    (b'handles="aligned"', b'handles="loose"'), (b'<fade segment="linear"', b'<fade segment="bezier"'),
    (b'first-number="1001"', b'first-number="-5"')])
def test_unknown_timing_is_refused(old, new, tmp_path):
    changed = replace_in(VERSION_2, tmp_path / "odd.pegbar", "document.xml", old, new)
    assert new.decode().split('"')[1] in cli("info", changed, status=1).stderr
