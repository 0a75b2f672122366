"""Linking references, timing their bars, and keeping hold of their files."""
import shutil

import numpy as np
import pytest
from desktop import FRAME_WIDTH, wait_for
from footage import H264, ORANGE, TEAL, card, ffmpeg, film, read_card, write_cards
from PIL import Image
from programs import decode, info, render

SIZE = 400
WHITE = (255, 255, 255)


def see(shot, point, colour):
    shot.window.desktop.xdotool("mousemove", 600, 5)
    wait_for(lambda: np.abs(np.subtract(shot.screen_pixel(*point)[:3], colour)).max() <= 12, f"{colour} at {point}")


def see_card(shot, number):
    """Of a reference that fills the canvas, of which the window shows the middle."""
    def shown():
        return read_card(np.asarray(shot.window.desktop.screenshot().crop((*shot.at(0, 0), *shot.at(SIZE, SIZE)))))
    shot.window.desktop.xdotool("mousemove", 600, 5)
    wait_for(lambda: shown() == number, f"card {number}")


def link_cards(shot, path):
    shot.window.activate("new-reference", f"b'{film(path, [card(number, SIZE, SIZE) for number in range(24)])}'")
    see_card(shot, 0)


def drag_bar(shot, row, start, end, **options):
    shot.window.drag([shot.cell(row, frame) for frame in (start, (start + end) / 2, end)], **options)


def ball_at(x, y, size, back):
    picture = np.full((size, size, len(back)), back, np.uint8)
    picture[y - 10:y + 10, x - 10:x + 10] = (*(ORANGE if len(back) == 3 else TEAL), 255)[:len(back)]
    return picture


@pytest.mark.story
def test_rotoscope(shot, tmp_path):
    window = shot.window
    # The jumper lands on picture 30, one second in, with a thud. The phone was held upright.
    jump = [ball_at(120, min(60 + 8 * number, 300), SIZE, (225, 225, 225)) for number in range(60)]
    film(tmp_path / "stored.mp4", jump, 30, f"{H264} -vf transpose=clock")
    is_new = b"-display_rotation" in ffmpeg("-h full")
    turn = ("-display_rotation 90", "") if is_new else ("", "-metadata:s:v rotate=90")
    ffmpeg(turn[0], "-i", tmp_path / "stored.mp4",
           r"-f lavfi -i aevalsrc=between(t\,1\,1.05)*0.8*sin(5000*t):s=44100:d=2",
           "-c:v copy -c:a aac", turn[1], tmp_path / "jump.mov")
    (tmp_path / "fall").mkdir()
    for number in range(12):  # it lands on picture 6
        picture = ball_at(100, min(30 + 20 * number, 150), 200, (0, 0, 0, 0))
        Image.fromarray(picture).save(tmp_path / f"fall/fall_{number + 1:03}.png")

    window.keys("ctrl+r")
    window.choose_file("Link a Video or a Sequence", tmp_path / "jump.mov")
    see(shot, (120, 60), ORANGE)
    window.click_at(*shot.cell(-1, 15))
    window.keys("alt+o")
    drag_bar(shot, 1, 15, 1, holding="ctrl")  # which slips the landing from frame 24 to frame 10
    drag_bar(shot, 1, -0.5 + 3 / FRAME_WIDTH, 1.5 + 3 / FRAME_WIDTH)
    window.click_at(*shot.cell(-1, 1))
    see(shot, (120, 200), WHITE)
    window.click_at(*shot.cell(-1, 9))
    see(shot, (120, 278), ORANGE)

    window.keys("Home", "ctrl+r")
    window.choose_file("Link a Video or a Sequence", tmp_path / "fall/fall_005.png")
    see(shot, (200, 130), TEAL)
    drag_bar(shot, 1, 5, 9)
    window.click_at(*shot.cell(-1, 10))
    window.keys("m")
    see(shot, (200, 250), TEAL)
    shot.stroke((200, 250), (240, 250), (280, 250))
    window.keys("t")
    window.click("Move and Scale")
    wait_for(lambda: window.shows("Free Transform"), "the mask")
    shot.stroke((380, 300), (430, 350), (480, 400))  # a corner, to twice the size
    see(shot, (280, 300), TEAL)
    see(shot, (120, 300), ORANGE)

    window.click_at(*shot.cell(0, 2))
    window.keys("b", "a")
    traced = {}
    for frame in range(2, 12, 2):
        traced[frame] = min(60 + 8 * ((frame + 14) * 5 // 4), 300)
        window.wait_for_state("frame", frame)
        see(shot, (120, traced[frame]), ORANGE)
        shot.stroke((120, traced[frame]))
        window.keys("Right", "Right")
    window.export(tmp_path / "traced.mp4")

    frames = decode(tmp_path / "traced.mp4")
    assert len(frames) == 16 and np.ptp(frames, axis=3).max() < 16 and frames[:2].min() > 240
    for frame in range(2, 12):
        rows, columns = np.nonzero(frames[frame].max(axis=2) < 128)
        assert np.abs(np.subtract((columns.mean(), rows.mean()), (120, traced[frame // 2 * 2]))).max() <= 2
    sound = np.frombuffer(ffmpeg("-i", tmp_path / "traced.mp4", "-map 0:a -ac 1 -ar 48000 -f f32le -"), np.float32)
    assert abs(np.argmax(np.abs(sound) > 0.3) / 48000 - 10 / 24) < 0.002


def test_timing_a_bar(shot, tmp_path):
    window = shot.window
    link_cards(shot, tmp_path / "cards.mp4")
    window.click_at(*shot.cell(1, 6))
    see_card(shot, 6)
    drag_bar(shot, 1, 10, 12)
    see_card(shot, 4)
    drag_bar(shot, 1, 25.4, 13.4, holding="ctrl")  # to half its length
    see_card(shot, 8)
    window.click_at(*shot.cell(1, 6), button=3)
    window.choose("Reverse")
    see_card(shot, 14)
    window.click_at(*shot.cell(1, 15), button=3)
    window.choose("After the End", "Loop")
    see_card(shot, 20)
    window.keys("ctrl+z", "ctrl+z", "ctrl+z", "alt+Right")
    window.click_at(*shot.cell(-1, 8))
    see_card(shot, 5)
    window.keys("shift+x", "alt+Right")
    see(shot, (200, 300), WHITE)
    later, earlier = shot.layers()[1:3]
    assert (earlier["start"], later["start"]) == (3, 9)
    assert earlier["out"] == later["in"] and abs(later["in"] - 5 / 24) < 1e-9


def test_a_bar_follows_the_shot_and_its_file(shot, tmp_path):
    window = shot.window
    shot.stroke((100, 300))
    ffmpeg("-f lavfi -i sine=d=0.5", tmp_path / "take.wav")
    window.activate("new-sound", f"b'{tmp_path / 'take.wav'}'")
    link_cards(shot, tmp_path / "cards.mp4")
    assert [layer["name"] for layer in shot.layers()] == ["take", "Layer 1", "cards", "Paper"]
    window.activate("select-frames", "(0, 5)")
    window.keys("ctrl+Right", "ctrl+Right", "Escape")
    window.activate("frame", "6")
    window.keys("ctrl+Insert")
    wait_for(lambda: window.shows("its bar has not moved"), "the message")
    ffmpeg("-y -f lavfi -i sine=d=1", tmp_path / "take.wav")
    wait_for(lambda: window.shows("is now 1.00 s long"), "the new take")
    window.keys("Delete")
    assert [(layer["name"], layer.get("start"), layer.get("out")) for layer in shot.layers()] == [
        ("take", 2, 1), ("Layer 1", None, None), ("Paper", None, None)]


def test_a_script_need_not_wait_for_a_link(shot, tmp_path):
    for speed in (20, 30, 40, 50):
        path = film(tmp_path / f"{speed}.mp4", 3)
        shot.window.activate("new-reference", f"b'{path}'")
        shot.window.activate("set-bar-speed", f"{speed}.0")
    speeds = sorted((layer["name"], layer["speed"]) for layer in shot.layers()[1:5])
    assert speeds == [(str(n), n) for n in (20, 30, 40, 50)]


def test_the_fill_ignores_it_and_painting_explains(shot, tmp_path):
    window = shot.window
    link_cards(shot, tmp_path / "cards.mp4")
    shot.stroke((100, 100))
    window.click("Add a layer to trace on")
    wait_for(lambda: window.shows("Layer 2"), "the new layer")
    window.activate("colour", "'#ff0000'")
    window.activate("fill-reads", "uint32 1")
    window.keys("f")
    shot.stroke((100, 300))
    see(shot, (300, 100), (255, 0, 0))


def test_importing_as_drawings(shot, tmp_path):
    window = shot.window
    link_cards(shot, tmp_path / "cards.mp4")
    window.click("Import as Drawings…")
    window.wait_for_title("Import as Drawings")
    window.type("3\n")
    wait_for(lambda: window.shows("cards drawings"), "the drawings")
    window.activate("colour", "'#ff0000'")
    shot.stroke((100, 300))
    shot.save()
    (tmp_path / "cards.mp4").unlink()
    frames = render(shot.path, tmp_path / "out")
    assert [read_card(frames[frame]) for frame in range(16)] == [frame // 3 * 3 for frame in range(16)]
    assert [tuple(frames[frame][300, 100, :3]) == (255, 0, 0) for frame in range(4)] == [True, True, True, False]


def test_choosing_among_sequences(launch, tmp_path):
    folder = write_cards(tmp_path / "in", {1: "a1.png", 2: "a2.png", 3: "b1.png", 4: "b2.png", 5: "b3.png"})
    window = launch(folder, settled="Which Sequence?")
    wait_for(lambda: window.shows("b1.png to b3.png (3 pictures)"), "the longest to be offered")
    window.click("Apply")
    window.wait_for_title("b1.png")
    window.keys("End")
    window.wait_for_state("frame", 2)


def test_collecting_and_relinking(shot, launch, tmp_path):
    window = shot.window
    shot.path = tmp_path / "project/shot.pegbar"
    for folder in ("project", "one", "two"):
        (tmp_path / folder).mkdir()
    film(tmp_path / "two/cards.mp4", 3)
    write_cards(tmp_path / "one", {1: "f1.png", 2: "f2.png", 3: "other.png"})
    for path in ("two/cards.mp4", "one"):
        window.activate("new-reference", f"b'{tmp_path / path}'")
    link_cards(shot, tmp_path / "one/cards.mp4")
    shot.save()
    window.keys("F10")
    window.choose("References and Sounds", "Collect Files")
    wait_for(lambda: window.shows("4 files are now in “shot media”"), "the files")
    shot.save()
    window.keys("ctrl+q")
    assert window.process.wait(90) == 0

    for folder in ("one", "two"):
        shutil.rmtree(tmp_path / folder)
    moved = (tmp_path / "project").rename(tmp_path / "moved")
    media = [layer["media"]["file"] for layer in info(moved / "shot.pegbar")["layers"][1:4]]
    assert media == [str(moved / "shot media" / name) for name in ("cards.mp4", "f/f1.png", "cards/cards.mp4")]

    # It is found again at half the size, and still fills the canvas.
    (moved / "shot media/cards.mp4").unlink()
    film(tmp_path / "small.mp4", [card(500 + number, SIZE // 2, SIZE // 2) for number in range(30)])
    shot.window = window = launch(moved / "shot.pegbar", settled="shot.pegbar")
    window.click("Relink “cards.mp4”…")
    window.choose_file("Relink “cards.mp4”", tmp_path / "small.mp4")
    shot.at = window.actual_size(SIZE, SIZE)
    see_card(shot, 500)
