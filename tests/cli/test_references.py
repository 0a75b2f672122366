"""Videos, pictures and sequences as input, and as the references of a document."""
import itertools
import os
import shutil
import socket

import numpy as np
import pytest
from footage import H264, ORANGE, card, colour_error, ffmpeg, film, link, read_card, write_cards
from PIL import Image
from programs import cli, info, render

FOLDERS = itertools.count()


def frames(source, tmp_path, *options):
    return list(render(source, tmp_path / f"out{next(FOLDERS)}", *options).values())


def numbers(source, tmp_path, *options):
    return [read_card(frame) for frame in frames(source, tmp_path, *options)]


KINDS = {
    "h264.mp4": H264,
    "open-gop.mp4": f"{H264} -x264-params open-gop=1:scenecut=0",
    "one-key.mp4": f"{H264} -g 1000 -sc_threshold 0",
    "fragments.mp4": f"{H264} -movflags frag_keyframe+empty_moov",
    "rounded.mkv": H264,
    "late.mkv": f"{H264} -output_ts_offset 7.0123",
    "no-index.mkv": f"{H264} -live 1",
    "broadcast.ts": f"{H264} -output_ts_offset 1000",
    "b-frames.avi": H264,
    "xvid.avi": "-c:v mpeg4 -q:v 2 -g 24 -bf 2",
    "raw.h264": H264,
    "flash.flv": H264,
    "hevc.mov": "-c:v libx265 -preset ultrafast -x265-params log-level=none:keyint=24:bframes=3 -pix_fmt yuv420p10le",
    "vp9.webm": "-c:v libvpx-vp9 -deadline realtime -cpu-used 8 -g 24 -pix_fmt yuv420p",
    "dvd.mpg": "-c:v mpeg2video -q:v 2 -g 15 -bf 2",
    "intra.mov": "-c:v mjpeg -q:v 2",
    "moving.apng": "",
    "moving.gif": "",
}


@pytest.mark.parametrize("name", KINDS)
def test_a_picture_is_the_same_however_it_is_reached(tmp_path, name):
    count = 300
    video = film(tmp_path / name, count, 30, KINDS[name])
    facts = info(video)
    assert (facts["fps"], facts["last_frame"]) == ([30, 1], count - 1)
    assert numbers(video, tmp_path, "--fps", 24) == [frame * 5 // 4 for frame in range(240)]
    backwards = link(video, tmp_path / "back.pegbar", reverse=1)
    assert numbers(backwards, tmp_path, "--threads", 1) == list(reversed(range(count)))
    leaping = link(video, tmp_path / "leap.pegbar", speed=9700, after="loop")
    assert numbers(leaping, tmp_path, "--frames", "0-39") == [frame * 97 % count for frame in range(40)]


@pytest.mark.parametrize("rate, fraction", [("24000/1001", [24000, 1001]), ("60000/1001", [60000, 1001]),
                                            (25, [25, 1]), (12.5, [25, 2]), (120, [120, 1])])
@pytest.mark.parametrize("extension", ["mkv", "mov"])
def test_rates_survive_rounded_timestamps(tmp_path, rate, fraction, extension):
    timescale = "-video_track_timescale 600" if extension == "mov" else ""
    video = film(tmp_path / f"clip.{extension}", 260, rate, f"{H264} {timescale}")
    assert info(video)["fps"] == fraction
    assert numbers(video, tmp_path) == list(range(260))


@pytest.mark.parametrize("extension", ["mp4", "mkv"])
def test_variable_rate_with_a_long_stall(tmp_path, extension):
    kept = [n for n in range(200) if n < 20 or (n < 60 and n % 3 == 0) or n >= 150]
    choice = r"select=lt(n\,20)+lt(n\,60)*not(mod(n\,3))+gte(n\,150)"
    video = film(tmp_path / f"screen.{extension}", 200, 30, f"{H264} -vf {choice} -fps_mode vfr")
    wanted = [max(n for n in kept if n <= frame) for frame in range(200)]
    assert numbers(video, tmp_path) == wanted
    assert numbers(link(video, tmp_path / "back.pegbar", reverse=1), tmp_path) == wanted[::-1]
    for frame in (58, 100, 149, 150):
        assert numbers(video, tmp_path, "--frames", frame) == [wanted[frame]]


def test_an_edit_list_hides_what_was_trimmed(tmp_path):
    ffmpeg("-ss 0.5 -i", film(tmp_path / "whole.mp4", 60, 30), "-c copy", tmp_path / "trimmed.mp4")
    assert numbers(tmp_path / "trimmed.mp4", tmp_path) == list(range(15, 60))
    backwards = link(tmp_path / "trimmed.mp4", tmp_path / "back.pegbar", reverse=1)
    assert numbers(backwards, tmp_path) == list(range(59, 14, -1))


def test_a_gif_keeps_each_delay(tmp_path):
    pictures = [Image.fromarray(card(number)) for number in range(3)]
    pictures[0].save(tmp_path / "uneven.gif", save_all=True, append_images=pictures[1:], duration=[100, 250, 150])
    assert info(tmp_path / "uneven.gif")["fps"] == [20, 1]
    assert numbers(tmp_path / "uneven.gif", tmp_path) == [0] * 2 + [1] * 5 + [2] * 3


@pytest.mark.parametrize("turn, stored", [(90, "transpose=clock"), (180, "hflip,vflip"), (270, "transpose=cclock")])
def test_a_phone_is_turned_upright(tmp_path, turn, stored):
    video = film(tmp_path / "stored.mp4", [card(613)] * 2, options=f"{H264} -vf {stored}")
    if b"-display_rotation" in ffmpeg("-h full"):
        ffmpeg(f"-display_rotation {turn} -i", video, "-c copy", tmp_path / "phone.mov")
    else:
        ffmpeg("-i", video, f"-c copy -metadata:s:v rotate={turn}", tmp_path / "phone.mov")
    frame = frames(tmp_path / "phone.mov", tmp_path)[0]
    assert frame.shape[:2] == (96, 160) and read_card(frame) == 613 and colour_error(frame) <= 3


def test_pixels_are_made_square(tmp_path):
    frame = frames(film(tmp_path / "wide.mp4", [card(613)], options=f"{H264} -vf setsar=3/2"), tmp_path)[0]
    assert frame.shape[:2] == (96, 240) and read_card(frame) == 613 and colour_error(frame) <= 3


@pytest.mark.parametrize("matrix, tag, span, layout, size", [
    ("bt709", "bt709", "tv", "yuv420p", (160, 96)), ("bt601", "smpte170m", "pc", "yuv420p", (160, 96)),
    ("bt709", "bt709", "pc", "yuv444p", (161, 97)), ("bt2020", "bt2020nc", "tv", "yuv422p10le", (160, 96)),
    ("bt709", "unknown", "tv", "yuv420p", (1280, 720)), ("bt601", "unknown", "tv", "yuv420p", (720, 576)),
    ("bt601", "smpte170m", "tv", "yuv411p", (160, 96)), ("bt709", "bt709", "tv", "yuv420p", (163, 99))])
def test_colour_follows_the_tags_or_else_the_size(tmp_path, matrix, tag, span, layout, size):
    convert = f"-vf scale=out_color_matrix={matrix}:out_range={span}:flags=accurate_rnd,setparams=colorspace={tag}"
    video = film(tmp_path / "colour.mkv", [card(5, *size)],
                 options=f"{convert} -pix_fmt {layout} -color_range {span} -c:v ffv1")
    frame = frames(video, tmp_path)[0]
    assert colour_error(frame) <= 2 and np.abs(frame[-1, -6, :3] - ORANGE).max() <= 2


def test_packed_and_rgb_video(tmp_path):
    for name, options in (("webcam.avi", "-c:v rawvideo -pix_fmt yuyv422"), ("screen.mov", "-c:v qtrle")):
        frame = frames(film(tmp_path / name, [card(613)] * 2, options=options), tmp_path)[0]
        assert read_card(frame) == 613 and colour_error(frame) <= 2


@pytest.mark.parametrize("name, options", [("a.webm", "-c:v libvpx-vp9 -pix_fmt yuva420p -lossless 1"),
                                           ("a.mov", "-c:v prores_ks -pix_fmt yuva444p10le"), ("a.apng", "")])
def test_alpha_is_kept(tmp_path, name, options):
    picture = np.zeros((64, 96, 4), np.uint8)
    picture[..., :3] = ORANGE
    picture[:, 32:64, 3], picture[:, 64:, 3] = 128, 255
    row = frames(film(tmp_path / name, [picture] * 2, options=options), tmp_path)[1][32]
    assert row[16, 3] == 0 and np.abs(row[[48, 80]] - [(*ORANGE, 128), (*ORANGE, 255)]).max() <= 3


@pytest.mark.parametrize("transfer, grey, white", [("arib-std-b67", 0.38, 0.75), ("smpte2084", 0.38, 0.58)])
def test_hdr_is_tone_mapped(tmp_path, transfer, grey, white):
    """The signals are those of BT.2408 for a grey card and for white paper."""
    picture = np.empty((64, 128, 3), np.uint8)
    for index, signal in enumerate((0, grey, white, 0.97)):
        picture[:, 32 * index:] = round(255 * signal)
    tags = f"-color_trc {transfer} -color_primaries bt2020 -colorspace bt2020nc"
    row = frames(film(tmp_path / "hdr.mkv", [picture], options=f"-c:v ffv1 -pix_fmt yuv420p10le {tags}"),
                 tmp_path)[0][32]
    levels = row[16::32, :3]
    assert np.ptp(levels, axis=1).max() <= 2
    assert levels[0, 1] == 0 and 95 <= levels[1, 1] <= 106 and 220 <= levels[2, 1] <= 230 and levels[3, 1] >= 250


@pytest.mark.parametrize("params, wanted", [
    (dict(start=2, in_=0.25, out=0.5), [None, None, 3, 4, 5, None, None, None, None]),
    (dict(start=-2), [2, 3, 4, 5, 6, 7, 8, 9, 10]),
    (dict(speed=200, after="hold"), [0, 2, 4, 6, 8, 10, 10, 10, 10]),
    (dict(speed=50), [0, 0, 1, 1, 2, 2, 3, 3, 4]),
    (dict(out=0.25, after="loop"), [0, 1, 2, 0, 1, 2, 0, 1, 2]),
    (dict(out=0.25, after="ping-pong"), [0, 1, 2, 2, 1, 0, 0, 1, 2]),
    (dict(in_=0.25, out=0.5, reverse=1, after="hold"), [5, 4, 3, 3, 3, 3, 3, 3, 3]),
    (dict(exported=0), [None] * 9)])
def test_the_bar_times_videos_and_sequences_alike(tmp_path, params, wanted):
    sequence = write_cards(tmp_path / "cards", {number: f"{number}.png" for number in range(12)})
    for media in (sequence, film(tmp_path / "cards.mp4", 12, 12)):
        document = link(media, tmp_path / "bar.pegbar", "--fps", 12, **params)
        assert numbers(document, tmp_path, "--frames", "0-8") == wanted


def test_a_guide_is_exported_when_it_is_named(tmp_path):
    document = link(film(tmp_path / "jump.mp4", 3), tmp_path / "shot.pegbar", exported=0)
    assert numbers(document, tmp_path, "--layer", "jump") == [0, 1, 2]


def test_any_picture_stands_for_its_sequence(tmp_path):
    folder = write_cards(tmp_path / "in", {8: "Walk 8.PNG", 9: "walk 9.png", 12: "walk 12.png", 99: "cover.png"})
    for stray in ("._walk 9.png", "Thumbs.db", "walk1.kra", "walk2.kra"):
        (folder / stray).write_text("no picture")
    for source in (folder, folder / "walk 9.png"):
        assert numbers(source, tmp_path, "--fps", 60) == [8, 9, 9, 9, 12]
    assert numbers(folder / "cover.png", tmp_path) == [99]


def test_several_sequences_are_listed(tmp_path):
    folder = write_cards(tmp_path / "in", {1: "a1.png", 2: "a2.png", 3: "b_01.png", 4: "b_02.png", 5: "b_03.png"})
    message = cli("info", folder, status=1).stderr
    assert "a1.png to a2.png (2 pictures)" in message and "b_01.png to b_03.png (3 pictures)" in message
    assert numbers(folder / "b_02.png", tmp_path) == [3, 4, 5]


def test_a_picture_of_another_size_is_centred(tmp_path):
    folder = write_cards(tmp_path / "in", {0: "0.png"})
    Image.new("RGB", (20, 10), ORANGE).save(folder / "1.png")
    Image.fromarray(np.pad(card(613), ((30, 30), (50, 50), (0, 0)))).save(folder / "2.png")
    _, small, large = frames(folder, tmp_path)
    assert np.array_equal(np.argwhere(small[..., 3])[[0, -1]], [[43, 70], [52, 89]])
    assert np.array_equal(large[..., :3], card(613))


def test_what_is_missing_or_damaged_is_named(tmp_path):
    folder = write_cards(tmp_path / "in", {number: f"f{number}.png" for number in range(4)})
    document = link(folder, tmp_path / "shot.pegbar")
    (folder / "f3.png").unlink()
    assert "f2.png: The pictures after" in cli("render", document, "-o", tmp_path / "o/#.png", status=1).stderr

    video = film(tmp_path / "cut.mp4", 200, options=f"{H264} -movflags faststart")
    document = link(video, tmp_path / "shot.pegbar")
    os.truncate(video, video.stat().st_size * 2 // 3)
    assert numbers(video, tmp_path, "--frames", "0-9") == list(range(10))
    for source in (video, document):
        assert "cut.mp4: The video is" in cli("render", source, "-o", tmp_path / "o/#.png", status=1).stderr
    video.unlink()
    assert "cut.mp4: No such file" in cli("render", document, "-o", tmp_path / "o/#.png", status=1).stderr


def test_a_moved_project_keeps_its_links(tmp_path):
    (tmp_path / "old/footage").mkdir(parents=True)
    link(film(tmp_path / "old/footage/50% é & <b>.mp4", 3), tmp_path / "old/shot.pegbar")
    shutil.move(tmp_path / "old", tmp_path / "new")
    assert numbers(tmp_path / "new/shot.pegbar", tmp_path) == [0, 1, 2]


def test_names_are_not_patterns_and_playlists_are_not_followed(tmp_path):
    write_cards(tmp_path, {1: "1.png", 2: "2.png"})
    film(tmp_path / "real.ts", 30)
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        address = f"http://127.0.0.1:{server.getsockname()[1]}/real.ts"
        (tmp_path / "list.mp4").write_text("ffconcat version 1.0\nfile real.ts\n")
        (tmp_path / "list.m3u8").write_text(
            f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{address}\n#EXT-X-ENDLIST\n")
        for name in ("list.mp4", "list.m3u8", address, "%d.png", "concat:real.ts"):
            assert name in cli("info", name, status=1, cwd=tmp_path).stderr
        with pytest.raises(BlockingIOError):
            server.accept()
    (tmp_path / "real.ts").rename(tmp_path / "concat:%d.ts")
    assert "160 × 96" in cli("info", "concat:%d.ts", cwd=tmp_path).stdout


def test_krita_gets_drawings_of_an_exported_reference_only(tmp_path):
    video = film(tmp_path / "jump.mp4", 4)
    cli("convert", link(video, tmp_path / "a.pegbar", out=0.125, after="loop"), tmp_path / "a.kra")
    assert numbers(tmp_path / "a.kra", tmp_path) == [0, 1, 2, 0]
    notes = cli("convert", link(video, tmp_path / "b.pegbar", exported=0), tmp_path / "b.kra").stderr
    assert "“jump” is left out" in notes


@pytest.mark.parametrize("name, options", [("a.aac", ""), ("a.mp3", "-q:a 2 -write_xing 0")])
def test_a_sound_that_does_not_say_its_length_is_measured(name, options, tmp_path):
    ffmpeg(r"-f lavfi -i aevalsrc=lt(t\,2)*(random(0)-0.5):d=10:s=44100", options, tmp_path / name)
    assert abs(next(layer for layer in info(tmp_path / name)["layers"]
                    if "media" in layer)["media"]["seconds"] - 10) < 0.1


def test_media_that_has_grown_is_played_to_its_new_end(tmp_path):
    folder = write_cards(tmp_path / "in", {1: "f1.png", 2: "f2.png"})
    for source, name in ((folder, "sequence"), (film(tmp_path / "take.mp4", 4), "video")):
        cli("convert", source, tmp_path / f"{name}.pegbar")
    shutil.copy(folder / "f1.png", folder / "f6.png")
    (tmp_path / "take.mp4").unlink()
    film(tmp_path / "take.mp4", 6)
    for name in ("sequence", "video"):
        opened = info(tmp_path / f"{name}.pegbar")
        assert opened["layers"][0]["out"] == pytest.approx(0.25) and "has changed" in opened["warnings"][0]


def test_the_number_is_the_run_of_digits_that_varies(tmp_path):
    folder = write_cards(tmp_path / "in", {1: "s1_001_v2.png", 2: "s1_002_v2.png", 4: "s1_004_v2.png",
                                           7: "IMG_20240312_101500.png", 8: "IMG_20240312_154210.png"})
    assert numbers(folder / "s1_002_v2.png", tmp_path) == [1, 2, 2, 4]
    assert numbers(folder / "IMG_20240312_154210.png", tmp_path) == [8]
