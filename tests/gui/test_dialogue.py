"""Lip-sync to a line of dialogue, from start to exported pixels."""
import numpy as np
import pytest
from desktop import FRAME_WIDTH, wait_for
from programs import rgba, sheet
from sound_server import RATE, write_sound

FRAME = RATE // 24
ACCENTS = [2, 7, 12]

# Each mouth is a line at a height of its own.
MOUTHS = {"rest": 100, "A": 130, "E": 160, "O": 190, "M": 220, "F": 250}
SPOKEN = {0: "rest", 1: "M", 2: "A", 4: "F", 6: "M", 7: "O", 9: "E", 11: "M", 12: "A", 14: "rest"}


def write_line(path):
    """A murmur, with a loud syllable on each accent."""
    numbers = np.arange(16 * FRAME)
    loudness = np.where(np.isin(numbers // FRAME, ACCENTS), 0.8, 0.05)
    return write_sound(path, loudness * np.sin(2 * np.pi * 240 * numbers / RATE))


@pytest.mark.story
def test_dialogue(sound_server, launch, new_shot, tmp_path):
    shot = new_shot(launch(PULSE_SERVER=sound_server.address))
    window = shot.window
    window.keys("ctrl+shift+r")
    window.choose_file("Link a Sound", write_line(tmp_path / "line.flac"))
    wait_for(lambda: window.shows("Mute All Sound"), "the sound")

    def seen_accents():
        screen = np.asarray(window.desktop.screenshot().convert("L")).astype(int)
        places = [shot.cell(0, frame) for frame in range(1, 16)]
        brightness = np.array([screen[int(y) - 5, int(x + FRAME_WIDTH / 4)] for x, y in places])
        return list(1 + np.flatnonzero(brightness > np.median(brightness) + 40))

    def loudness_at(frame):
        since = sound_server.wait_for_silence()
        window.click_at(*shot.cell(-1, frame))
        wait_for(lambda: np.count_nonzero(sound_server.heard(since)[:, 0]) > FRAME * 0.9, f"frame {frame}")
        return np.abs(sound_server.heard(since)).max()

    wait_for(lambda: seen_accents() == ACCENTS, "the waveform")
    assert [frame for frame in (1, 2, 3, 7, 8) if loudness_at(frame) > 0.5] == [2, 7]
    since = sound_server.wait_for_silence()
    window.drag([shot.cell(-1, frame) for frame in range(9, 13)], pause=0.05)
    wait_for(lambda: np.abs(sound_server.heard(since)).max(initial=0) > 0.5, "the last accent")

    window.click_at(*shot.switch(1, "name"))
    window.keys("Home")
    for number, (name, height) in enumerate(MOUTHS.items()):
        if number:
            window.keys("n")
        shot.stroke((150, height), (200, height), (250, height))
        window.keys("shift+F2")
        window.wait_for_title("Rename")
        window.type(f"{name}\n")
        window.wait_for_title("Pegbar")
    window.keys("ctrl+a", "Delete")
    for frame, name in SPOKEN.items():
        window.click_at(*shot.cell(-1, frame))
        window.keys("slash")
        window.type(f"{name}\n")
        window.keys("Escape")
    window.set_field("Last frame of the range", 15)
    assert sheet(shot.save(), 1) == SPOKEN

    window.click_at(*shot.cell(-1, 6))
    shot.stroke((320, 320))
    window.export(tmp_path / "frames/##.png")
    wait_for(lambda: len(list(tmp_path.glob("frames/??.png"))) == 16, "the export")
    for frame in range(16):
        mouth = SPOKEN[max(key for key in SPOKEN if key <= frame)]
        dark = rgba(tmp_path / f"frames/{frame:02}.png")[..., 0] < 128
        assert [name for name, height in MOUTHS.items() if dark[height, 200]] == [mouth]
        assert dark[320, 320] == (mouth == "M")
