"""Every export format, read back by ffmpeg or Pillow."""
import json
import os
import resource
import shlex
import signal
import subprocess

import numpy as np
import pytest
from desktop import wait_for
from krita_files import patch, replace_in, write_kra
from PIL import Image
from programs import CLI, DATA, DEMO, animation, cli, decode, probe, render, rgba

RED, BLUE = (220, 30, 30, 255), (20, 60, 200, 255)
SINGLE_FILES = ["mp4", "webm", "mov", "mkv", "gif", "apng", "webp", "json", "wav"]


def pictures(folder, frames):
    folder.mkdir()
    for number, pixels in enumerate(frames):
        Image.fromarray(np.asarray(pixels, np.uint8)).save(folder / f"{number:04}.png")
    return folder


def square(place, colour=RED, size=(65, 129)):
    pixels = np.zeros((*size, 4), int)
    pixels[17:33, 16 * place + 1:16 * place + 17] = colour
    return pixels


def noise(seed, alpha=True):
    pixels = np.random.default_rng(seed).integers(0, 256, (33, 65, 4))
    pixels[..., 3] = np.maximum(pixels[..., 3], 2) if alpha else 255
    return pixels


def visible(pixels):
    return np.where(pixels[..., 3:] > 0, pixels, 0)


def files(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())


@pytest.fixture
def held(tmp_path):
    """Twelve frames: a square in its first place for four, then in two more for two each, and in the first again."""
    keys = [(frame, patch((30, 30, 220, 255), size=16), 16 * place + 1, 17) for frame, place in
            ((0, 0), (4, 1), (6, 2), (8, 0))]
    return write_kra(tmp_path / "held.kra", lambda kra: [kra.paint("ball", keys)], frames=12, size=(129, 65))


HELD = [0] * 4 + [1] * 2 + [2] * 2 + [0] * 4


def with_xml(source, target, text):
    cli("convert", source, target.with_name("plain.pegbar"))
    return replace_in(target.with_name("plain.pegbar"), target, "document.xml", b"</pegbar>",
                      f"{text}</pegbar>".encode())


@pytest.mark.parametrize("name, options", [("png", ["--smallest"]), ("tif", []), ("TIFF", [])])
def test_lossless_sequences(name, options, tmp_path):
    source = pictures(tmp_path / "in", [noise(1), noise(2, alpha=False)])
    cli("render", source, "-o", tmp_path / f"out/#.{name}", *options)
    for number, pixels in render(source, tmp_path / "plain").items():
        assert (rgba(tmp_path / f"out/{number}.{name}") == pixels).all()


def test_smallest_is_smaller(tmp_path):
    for name, options in (("fast", []), ("small", ["--smallest"])):
        cli("render", DEMO, "-o", tmp_path / f"{name}.png", "--frames", 5, "--size", "320x", *options)
    assert (tmp_path / "small.png").stat().st_size < 0.85 * (tmp_path / "fast.png").stat().st_size


@pytest.mark.parametrize("name, options", [("png", []), ("png", ["--smallest"]), ("tif", []), ("mkv", [])])
def test_sixteen_bits(name, options, tmp_path):
    ramp = np.full((64, 64, 4), 65535, np.uint16)
    ramp[..., :3] = 30000 + 8 * np.arange(64)[None, :, None] + [0, 1000, 2000]
    ramp[32:, :, 3] = 65535 if options else 40000
    source = write_kra(tmp_path / "a.kra", lambda kra: [kra.paint("ramp", ramp)], frames=1, space="RGBA16")
    cli("render", source, "-o", tmp_path / f"a.{name}", "--16-bit", *options)
    raw = subprocess.check_output(["ffmpeg", "-v", "error", "-i", tmp_path / f"a.{name}", "-f", "rawvideo", "-pix_fmt",
                                   "rgba64le", "-"])
    assert np.abs(np.frombuffer(raw, np.uint16).reshape(64, 64, 4).astype(int) - ramp[..., [2, 1, 0, 3]]).max() <= 4


def test_jpeg_is_on_white_unless_told(held, tmp_path):
    cli("render", held, "-o", tmp_path / "#.jpg")
    cli("render", held, "-o", tmp_path / "poor.jpeg", "--frames", 4, "--quality", 20, "--background", "black")
    assert np.abs(rgba(tmp_path / "4.jpg")[(24, 55), (24, 100)] - [RED, (255,) * 4]).max() <= 3
    assert rgba(tmp_path / "poor.jpeg")[55, 100, :3].max() < 8
    assert (tmp_path / "poor.jpeg").stat().st_size < (tmp_path / "4.jpg").stat().st_size


@pytest.mark.parametrize("name, codec, tolerance", [("webm", "vp9", 6), ("mov", "prores", 5)])
def test_video_with_alpha(name, codec, tolerance, held, tmp_path):
    cli("render", held, "-o", tmp_path / f"a.{name}")
    stream, frames = probe(tmp_path / f"a.{name}"), decode(tmp_path / f"a.{name}", "rgba")
    assert [stream[key] for key in ("codec_name", "color_space", "color_primaries", "color_transfer", "width", "height",
                                    "r_frame_rate")] == [codec, "bt709", "bt709", "bt709", 130, 66, "24/1"]
    for frame, place in zip(frames[:, :65, :129], HELD, strict=True):
        wanted = square(place)
        assert np.abs(frame[..., 3] - wanted[..., 3]).max() <= 4 * tolerance
        assert np.abs(frame[wanted[..., 3] > 0][:, :3] - RED[:3]).max() <= tolerance  # to its edge: no dark fringe


@pytest.mark.parametrize("size", ["65x33", "3x1"])
def test_mkv_is_lossless(size, tmp_path):
    source = pictures(tmp_path / "in", [noise(1), noise(2), noise(3)])
    (source / "0002.png").rename(source / "0004.png")
    cli("render", source, "-o", tmp_path / "a.mkv", "--size", size)
    wanted = list(render(source, tmp_path / "out", "--size", size).values())
    assert probe(tmp_path / "a.mkv")["codec_name"] == "ffv1"
    assert len(wanted) == 5 and np.array_equal(decode(tmp_path / "a.mkv", "rgba"), wanted)


@pytest.mark.parametrize("name", ["mp4", "webm", "webp"])
def test_quality_trades_size(name, tmp_path):
    source = pictures(tmp_path / "in", [noise(1, alpha=False), noise(2, alpha=False)])
    for quality in (1, 95):
        cli("render", source, "-o", tmp_path / f"{quality}.{name}", "--quality", quality)
    assert (tmp_path / f"1.{name}").stat().st_size < 0.7 * (tmp_path / f"95.{name}").stat().st_size


ANIMATIONS = [("a.gif", []), ("a.apng", []), ("a.png", ["--format", "apng"]), ("a.webp", ["--quality", "100"])]


@pytest.mark.parametrize("name, options", ANIMATIONS)
def test_animations_keep_holds_and_leave_no_trail(name, options, held, tmp_path):
    cli("render", held, "-o", tmp_path / name, *options)
    delays, frames = animation(tmp_path / name)
    assert np.abs(np.cumsum(delays) - np.array([4, 6, 8, 12]) * 1000 / 24).max() <= 5
    assert np.array_equal(visible(frames), [square(place) for place in (0, 1, 2, 0)])
    assert Image.open(tmp_path / name).info["loop"] == 0
    cli("render", held, "-o", tmp_path / name, *options, "--once")
    assert Image.open(tmp_path / name).info.get("loop", 1) == 1


@pytest.mark.parametrize("name, least", [("a.gif", 20), ("a.apng", 10.1), ("a.webp", 11)])
@pytest.mark.parametrize("rate, count", [("23.976", 25), ("60", 23), ("120", 25), ("1000", 64), ("1/700", 2)])
def test_animations_keep_their_length(name, least, rate, count, tmp_path):
    source = pictures(tmp_path / "in", [square(n % 8, (n, 0, 0, 255)) for n in range(count)])
    cli("render", source, "-o", tmp_path / name, "--fps", rate, "--quality", 100)
    delays, frames = animation(tmp_path / name)
    assert min(delays) >= least and abs(sum(delays) - count * 1000 / (1 / 700 if "/" in rate else float(rate))) <= 5
    assert np.array_equal(visible(frames[-1]), square((count - 1) % 8, (count - 1, 0, 0, 255)))


def test_gif_between_opaque_and_transparent_frames(tmp_path):
    full = np.full((65, 129, 4), BLUE)
    wanted = [full, square(1), square(1) + square(3, BLUE), square(3, BLUE), np.zeros_like(full), full, square(0)]
    cli("render", pictures(tmp_path / "in", wanted), "-o", tmp_path / "a.gif")
    assert np.array_equal(visible(animation(tmp_path / "a.gif")[1]), wanted)
    assert np.array_equal(visible(decode(tmp_path / "a.gif", "rgba")), wanted)


@pytest.mark.parametrize("colours, seeds", [(256, [1, 1, 1]), (255, [1, 2, 3])], ids=["together", "in each frame"])
def test_gif_is_exact_when_the_colours_fit(colours, seeds, tmp_path):
    wanted = [noise(seed, alpha=False).reshape(-1, 4)[noise(9 + n)[..., 0] % colours] for n, seed in enumerate(seeds)]
    cli("render", pictures(tmp_path / "in", wanted), "-o", tmp_path / "a.gif", "--dither")
    assert np.array_equal(animation(tmp_path / "a.gif")[1], wanted)


def test_gif_of_many_colours_is_steady_and_dithers(tmp_path):
    rows, columns = np.mgrid[:128, :256]
    sky = np.dstack([columns, rows + 64, 255 - columns // 2, np.full_like(rows, 255)])
    wanted = [sky.copy() for _ in range(3)]
    for number, frame in enumerate(wanted):
        frame[96:, 32 * number:32 * number + 32] = (201, 13, 77 * number, 255)
    source, errors = pictures(tmp_path / "in", wanted), []
    for options in ([], ["--dither"]):
        cli("render", source, "-o", tmp_path / "a.gif", *options)
        frames = animation(tmp_path / "a.gif")[1]
        assert (frames[:, :96] == frames[0, :96]).all() and np.abs(frames - wanted).mean() < 3
        assert all((frames[n, 96:, 32 * n:32 * n + 32] == wanted[n][-1, 32 * n]).all() for n in range(3))
        errors.append(np.abs((frames[0, :96] - sky[:96]).reshape(24, 4, 64, 4, 4).mean(axis=(1, 3))).mean())
    assert errors[1] < 0.8 * errors[0]


@pytest.mark.parametrize("name, options", [("a \x1f\"é\".json", []),
                                           ("a.png", ["--format", "sheet", "--trim", "--padding", 2, "--columns", 2])])
def test_sprite_sheet(name, options, tmp_path):
    source = pictures(tmp_path / "in", [square(0), square(1), square(2)])
    for old, new in ((2, 11), (1, 4)):
        (source / f"{old:04}.png").rename(source / f"{new:04}.png")
    source = with_xml(source, tmp_path / "shot.pegbar",
                      '<marker time="0" name="say &quot;hi&quot; \\ é"/><marker time="1/4" name="run"/>')
    cli("render", source, "-o", tmp_path / "out" / name, "--frames", "1-11", *options)
    data = json.loads((tmp_path / "out" / name).with_suffix(".json").read_text())
    sheet = rgba(tmp_path / "out" / data["meta"]["image"])
    assert data["meta"]["size"] == {"w": sheet.shape[1], "h": sheet.shape[0]}
    assert not options or sheet.shape[:2] == (34, 98)
    assert [frame["duration"] for frame in data["frames"]] == [125, 83, 209, 41]
    assert [(tag["name"], tag["from"], tag["to"]) for tag in data["meta"]["frameTags"]] == [
        ('say "hi" \\ é', 0, 1), ("run", 2, 3)]
    assert data["frames"][1]["frame"] == data["frames"][2]["frame"]
    for frame, place in zip(data["frames"], (0, 1, 1, 2)):
        (x, y, w, h), to = frame["frame"].values(), frame["spriteSourceSize"]
        rebuilt = np.zeros((frame["sourceSize"]["h"], frame["sourceSize"]["w"], 4), int)
        rebuilt[to["y"]:to["y"] + h, to["x"]:to["x"] + w] = sheet[y:y + h, x:x + w]
        assert (rebuilt == square(place)).all() and frame["trimmed"] == bool(options)


def test_a_sheet_that_is_too_large_is_refused(held, tmp_path):
    done = cli("render", held, "-o", tmp_path / "out/a.json", "--size", "16300x64", "--columns", 2, status=1)
    assert "a.json" in done.stderr and "16384 pixels a side" in done.stderr and not (tmp_path / "out").exists()


def listen(path):
    raw = subprocess.check_output(["ffmpeg", "-v", "error", "-i", path, "-map", "0:a", "-f", "f32le", "-"])
    return np.frombuffer(raw, np.float32).reshape(-1, 2)


@pytest.fixture
def talk(tmp_path):
    """Three seconds of video whose two channels sweep differently, so that no stretch is like another."""
    sweep = "aevalsrc=0.5*sin(900*t*(t+1))|0.3*sin(500*t*(t+2)):s=48000:d=3"
    subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "color=red:s=32x32:r=24:d=3",
                    "-f", "lavfi", "-i", sweep,
                    "-c:v", "png", "-c:a", "pcm_s16le", tmp_path / "talk.mov"], check=True)
    return tmp_path / "talk.mov"


@pytest.mark.parametrize("name", ["mp4", "webm", "mov", "mkv", "wav"])
@pytest.mark.parametrize("rate, samples_a_frame", [("24", 2000), ("29.97", 1601.6)])
def test_sound_is_in_sync_to_the_sample(name, rate, samples_a_frame, talk, tmp_path):
    out = tmp_path / f"out.{name}"
    cli("render", talk, "-o", out, "--fps", rate, "--frames", "13-40")
    start, end = round(13 * samples_a_frame), round(41 * samples_a_frame)
    heard, source = listen(out), listen(talk)
    errors = {shift: np.abs(heard[:end - start] - source[start + shift:end + shift]).mean() for shift in range(-3, 4)}
    assert min(errors, key=errors.get) == 0 and errors[0] < (0.01 if name in ("mp4", "webm") else 1e-6)
    assert len(heard) - (end - start) in range(1024 if name == "mp4" else 1)  # ffmpeg may play all of AAC's last block
    if name != "wav":
        assert len(decode(out)) == 28 and float(probe(out)["start_time"]) == 0
        assert -0.007 <= float(probe(out, 1)["start_time"]) <= 0  # Opus's delay comes first, and is skipped
    if name == "mp4":
        assert probe(out, 1)["duration_ts"] == end - start


@pytest.mark.parametrize("codec", ["libx264 -bf 3", "mpeg4 -bf 2", "mpeg2video -bf 2", "mjpeg"])
def test_sound_starts_with_the_first_picture_of_an_avi(codec, talk, tmp_path):
    subprocess.run(["ffmpeg", "-v", "error", "-i", talk, "-c:v", *codec.split(), "-c:a", "copy",
                    tmp_path / "talk.avi"], check=True)
    cli("render", tmp_path / "talk.avi", "-o", tmp_path / "out.wav", "--frames", "0-9")
    assert np.array_equal(listen(tmp_path / "out.wav"), listen(talk)[:20000])


def test_sound_can_be_left_out_or_put_beside(talk, held, tmp_path):
    cli("render", talk, "-o", tmp_path / "a.mp4", "--no-sound")
    cli("render", held, "-o", tmp_path / "b.mp4")
    for name in "ab":
        with pytest.raises(IndexError):
            probe(tmp_path / f"{name}.mp4", 1)
    cli("render", talk, "-o", tmp_path / "out/talk_##.png", "--wav", "--frames", "5-6")
    assert files(tmp_path / "out") == ["talk.wav", "talk_05.png", "talk_06.png"]
    assert np.array_equal(listen(tmp_path / "out/talk.wav"), listen(talk)[10000:14000])


def test_linked_footage_is_never_replaced(talk):
    before = talk.read_bytes()
    assert "linked" in cli("render", talk, "-o", talk, status=1).stderr and talk.read_bytes() == before


def test_nothing_is_written_among_a_linked_sequence(tmp_path):
    source = pictures(tmp_path / "in", [square(0), square(1)])
    assert "linked" in cli("render", source, "-o", source / "####.PNG", "--first-file", 7, status=1).stderr
    cli("render", source, "-o", source / "traced_####.png")
    assert files(source) == ["0000.png", "0001.png", "traced_0000.png", "traced_0001.png"]


def test_sounds_can_be_chosen(tmp_path):
    def loud_frames(*options):
        cli("render", DATA / "version-5.pegbar", "-o", tmp_path / "a.wav", *options)
        return np.nonzero(np.abs(listen(tmp_path / "a.wav")[:, 0]).reshape(12, -1).mean(axis=1) > 0.01)[0].tolist()
    assert loud_frames("--layer", "line") == [*range(3, 9)]
    everything = loud_frames(), listen(tmp_path / "a.wav")
    assert loud_frames("--without-layer", "line") == everything[0] == [*range(2, 12)]
    assert not np.array_equal(listen(tmp_path / "a.wav"), everything[1])


def test_paper_over_the_background_and_older_frames_are_pointed_out(tmp_path):
    command = ["render", DATA / "version-5.pegbar", "-o", tmp_path / "##.png", "--background", "red"]
    assert "“Paper” covers the background" in cli(*command).stderr
    assert cli(*command, "--without-layer", "Paper").stderr == ""
    assert rgba(tmp_path / "00.png")[0, 0].tolist() == [255, 0, 0, 255]
    assert "“06.png” and any later files" in cli(*command, "--fps", 12).stderr


def test_pieces_of_a_saved_export_keep_their_numbers(held, tmp_path):
    source = with_xml(held, tmp_path / "a.pegbar", '<export format="png" path="out/%23.png" absolute="/gone/%23.png" '
                      'start="1/12" end="1/2"><option name="first-file" value="1001"/></export>')
    for frames in ("2-3", "10-11"):
        cli("render", source, "--as-saved", "--frames", frames)
    cli("render", source, "--as-saved", "--frames", 5, "--number-from", 2000)
    assert files(tmp_path / "out") == ["1001.png", "1002.png", "1009.png", "1010.png", "2005.png"]


def test_references_are_left_out_unless_asked_for(tmp_path):
    cli("convert", pictures(tmp_path / "in", [square(0)]), tmp_path / "a.pegbar")
    source = replace_in(tmp_path / "a.pegbar", tmp_path / "b.pegbar", "document.xml", b'"exported" value="1"',
                        b'"exported" value="0"')
    assert not render(source, tmp_path / "plain")[0].any()
    assert (render(source, tmp_path / "all", "--references")[0] == square(0)).all()
    assert "no visible layer" in cli("render", source, "-o", tmp_path / "#.png", "--passes", status=1).stderr


def test_first_file_number(held, tmp_path):
    frames = render(held, tmp_path, "--frames", "5-6", "--first-file", 1)
    assert list(frames) == [1, 2] and (frames[2] == square(2)).all()


def test_burnt_in_labels(held, tmp_path):
    plain = render(held, tmp_path / "plain", "--size", "258x130")
    burnt = render(held, tmp_path / "burnt", "--size", "258x130", "--burn-frame", "--burn-name")
    assert all((burnt[n][:110] == plain[n][:110]).all() for n in plain)
    assert len({frame[110:, 200:].tobytes() for frame in burnt.values()}) == 12
    assert len({frame[110:, :200].tobytes() for frame in burnt.values()}) == 1 and burnt[0][110:, :60, :3].max() > 200
    later = render(held, tmp_path / "later", "--size", "258x130", "--burn-frame", "--burn-name", "--number-from", 2)
    assert (later[2] == burnt[2]).all()  # frame 0, which is in the same hold as frame 2 and now has its number
    cli("render", held, "-o", tmp_path / "a.mkv", "--size", "258x130", "--burn-frame", "--burn-name")
    assert np.array_equal(decode(tmp_path / "a.mkv", "rgba"), list(burnt.values()))
    cli("render", held, "-o", tmp_path / "tiny.gif", "--size", "2x1", "--burn-frame", "--burn-name")


def test_passes_and_chosen_layers(tmp_path):
    source = write_kra(tmp_path / "a.kra", lambda kra: [
        kra.paint("../sky", patch((255, 0, 0, 255))), kra.paint("Ink", patch((0, 255, 0, 255), size=32)),
        kra.paint("ink", patch((0, 0, 255, 255), size=16)),
        kra.paint("rough", patch((9, 9, 9, 255)), visible=0)], frames=1)
    cli("render", source, "-o", tmp_path / "out/#.png", "--passes")
    assert files(tmp_path / "out") == ["Ink/0.png", "_._sky/0.png", "ink 2/0.png"]
    assert [rgba(tmp_path / "out" / name)[..., 3].sum() // 255 for name in files(tmp_path / "out")] == [1024, 4096, 256]
    cli("render", source, "-o", tmp_path / "gifs/a.gif", "--passes", "--layer", "rough", "--layer", "Ink")
    assert files(tmp_path / "gifs") == ["a_Ink.gif", "a_rough.gif"]
    frame = render(source, tmp_path / "some", "--without-layer", "ink", "--without-layer", "../sky")[0]
    assert frame[(0, 40), 0].tolist() == [[0, 255, 0, 255], [0] * 4]


def test_saved_settings_move_with_the_document(held, tmp_path):
    (tmp_path / "old").mkdir()
    source = with_xml(held, tmp_path / "a.pegbar",
                      '<export format="apng" path="old/out/a%20b.png" absolute="/gone/a.png" '
                      'start="1/6" end="1/3" scale="2" hard-pixels="1" background="0 0 1 1">'
                      '<option name="once" value="1"/><without layer="999"/></export>')
    cli("convert", source, tmp_path / "old/a.pegbar")
    source = (tmp_path / "old").rename(tmp_path / "new") / "a.pegbar"
    cli("render", source, "--as-saved")
    frames = animation(tmp_path / "new/out/a b.png")[1]
    assert frames.shape == (2, 130, 258, 4) and {tuple(pixel) for pixel in frames[0, 40]} == {RED, (0, 0, 255, 255)}
    assert render(source, tmp_path / "flags", "--as-saved", "--format", "png", "--frames", 0)[0].shape == (130, 258, 4)
    assert np.array_equal(list(render(source, tmp_path / "plain").values()), [square(place) for place in HELD])
    assert "no export settings" in cli("render", held, "--as-saved", status=1).stderr


@pytest.mark.parametrize("options", ["-o a.gif --format apng", "-o a.png --format film", "-o a.mp4 --quality 0",
                                     "-o a.json --padding=-1", "-o #.png --first-file a", "-o a.jpg"])
def test_wrong_usage(options, held, tmp_path):
    assert cli("render", held, *options.split(), status=2, cwd=tmp_path).stderr and files(tmp_path) == ["held.kra"]


def test_an_idle_option_is_pointed_out(held, tmp_path):
    assert "--dither does nothing" in cli("render", held, "-o", tmp_path / "a.apng", "--dither").stderr


@pytest.mark.parametrize("name", SINGLE_FILES)
def test_a_full_disk_keeps_the_earlier_file(name, tmp_path):
    out = tmp_path / f"concat:%d.{name}"
    out.write_text("earlier")
    done = cli("render", DEMO, "-o", out.name, "--frames", "0-5", "--size", "160x", status=1, cwd=tmp_path,
               preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1500, 1500)))
    assert "concat:%d." in done.stderr and "too large" in done.stderr
    assert files(tmp_path) == [out.name] and out.read_text() == "earlier"


def test_a_sequence_that_fails_replaces_nothing(tmp_path):
    source = pictures(tmp_path / "in", [square(n) for n in range(4)])
    render(source, tmp_path / "out", "--background", "blue", "--frames", "1-3")
    (source / "0003.png").write_bytes((source / "0003.png").read_bytes()[:60])
    cli("render", source, "-o", tmp_path / "out/####.png", "--threads", 1, status=1)
    assert [rgba(tmp_path / "out" / name)[0, 0, 3] for name in files(tmp_path / "out")] == [0, 255, 255, 255]


def test_a_cancelled_gif_leaves_the_earlier_one(tmp_path):
    (tmp_path / "a.gif").write_text("earlier")
    process = subprocess.Popen([CLI, "render", DEMO, "-o", tmp_path / "a.gif", "--frames", "0-999999", "--burn-frame"])
    wait_for(lambda: len(os.listdir(tmp_path)) > 1, "the export to start")
    process.send_signal(signal.SIGINT)
    assert process.wait() == -signal.SIGINT
    assert files(tmp_path) == ["a.gif"] and (tmp_path / "a.gif").read_text() == "earlier"


@pytest.mark.parametrize("name", ["png", "jpg", "tif", *SINGLE_FILES])
def test_skip_existing_trusts_only_whole_files(name, held, tmp_path):
    out = tmp_path / f"a.{name}"
    command = ["render", held, "-o", out, "--frames", 0, "--skip-existing"]
    cli(*command)
    whole, before = out.read_bytes(), out.stat().st_ino
    cli(*command)
    assert out.stat().st_ino == before
    for size in (0, len(whole) // 2, len(whole) - 2):
        out.write_bytes(whole[:size])
        assert cli(*command).stderr in ("", "pegbar-cli: warning: the shot has no sound\n")
        assert out.stat().st_size == len(whole)


def test_skipped_frames_are_not_rendered(tmp_path):
    source = pictures(tmp_path / "in", [square(n) for n in range(4)])
    render(source, tmp_path / "out", "--frames", 2)
    (source / "0002.png").write_bytes((source / "0002.png").read_bytes()[:60])
    assert np.array_equal(list(render(source, tmp_path / "out", "--skip-existing").values()),
                          [square(n) for n in range(4)])


def test_a_shot_split_with_gnu_parallel(tmp_path):
    """As in docs/export.md, and then again to fill in what a lost machine did not finish."""
    whole = render(DEMO, tmp_path / "whole", "--size", "160x", "--frames", "0-11")
    command = ["parallel", "--will-cite", "--halt", "now,fail=1",
               shlex.join(map(str, [CLI, "render", DEMO, "-o", "out/####.png"])),
               "--size 160x --frames {} --skip-existing", ":::", "0-3", "4-7", "8-11"]
    options = {"cwd": tmp_path, "check": True, "env": {**os.environ, "HOME": str(tmp_path)}}
    subprocess.run(command, **options)
    kept = (tmp_path / "out/0001.png").stat().st_ino
    (tmp_path / "out/0005.png").unlink()
    os.truncate(tmp_path / "out/0009.png", 900)
    subprocess.run(command, **options)
    assert files(tmp_path / "out") == files(tmp_path / "whole") and (tmp_path / "out/0001.png").stat().st_ino == kept
    assert all((rgba(tmp_path / f"out/{number:04}.png") == pixels).all() for number, pixels in whole.items())
