"""What is heard, from a recording of a real sound server. A busy machine may leave gaps in it, but nothing else."""
import time

import numpy as np
import pytest
from desktop import FRAME_WIDTH, NAMES_WIDTH, wait_for
from sound_server import RATE, write_sound

FRAME = RATE // 24
FRAMES = 96
FULL = 0.25


@pytest.fixture
def counting(tmp_path):
    """On the left each sample has its own number; the right is constant, and so shows the volume."""
    numbers = np.arange(FRAMES * FRAME)
    return write_sound(tmp_path / "counting.wav", np.column_stack([numbers / 2 ** 20, np.full(len(numbers), FULL)]))


@pytest.fixture
def window(launch, counting, sound_server):
    return launch(counting, settled="counting", PULSE_SERVER=sound_server.address)


def numbers_in(pairs):
    """Of the samples that are not fading."""
    return np.round(pairs[pairs[:, 1] == FULL, 0] * 2 ** 20).astype(int)


def runs_in(pairs):
    """The frames at which each stretch of samples in order begins and ends."""
    numbers = numbers_in(pairs)
    runs = np.split(numbers, np.flatnonzero(np.abs(np.diff(numbers)) != 1) + 1)
    return [(round(run[0] / FRAME), round(run[-1] / FRAME)) for run in runs if len(run) > 1]


def wait_for_frames(window, count):
    """Until playback has been seen on that many."""
    seen = set()
    wait_for(lambda: seen.add(window.state("frame")) or len(seen) >= count, "the frames to play")


def stop(window):
    window.keys("Return")
    window.wait_for_state("play", False)


def test_the_picture_follows_the_sound_card(window, sound_server):
    window.keys("Return")
    wait_for(lambda: len(numbers_in(sound_server.heard())) > 24 * FRAME, "a second of sound")
    for _ in range(2):
        sound_server.control("suspend-sink", "card", "1")
        wait_for(lambda: len({time.sleep(0.2) or window.state("frame") for _ in range(6)}) == 1, "the picture to wait")
        behind = numbers_in(sound_server.heard())[-1] // FRAME - window.state("frame")
        assert window.state("play") and min(behind % FRAMES, -behind % FRAMES) <= 6
        sound_server.control("suspend-sink", "card", "0")
        wait_for_frames(window, 12)
    window.keys("Return")
    sound_server.wait_for_silence()


def test_laps(window, sound_server):
    window.activate("set-range", "(10, 19)")
    window.keys("Return")
    wait_for(lambda: len(runs_in(sound_server.heard())) > 3, "three laps")
    stop(window)
    assert runs_in(sound_server.heard())[:3] == [(10, 20)] * 3

    window.activate("play-mode", "'ping-pong'")
    window.activate("select-frames", "(30, 37)")
    since = sound_server.wait_for_silence()
    window.keys("shift+Return")
    wait_for(lambda: len(runs_in(sound_server.heard(since))) > 4, "two laps")
    stop(window)
    assert runs_in(sound_server.heard(since))[:4] == [(30, 38), (37, 31)] * 2

    window.activate("play-mode", "'once'")
    window.activate("frame", "10")
    since = sound_server.wait_for_silence()
    window.keys("Return")
    wait_for(lambda: runs_in(sound_server.heard(since))[-1:] == [(10, 20)], "the one lap")
    window.wait_for_state("play", False)
    assert window.state("frame") == 19


def test_stepping_and_scrubbing(window, sound_server):
    cell = window.timeline()
    x, y = cell(-1, 20)
    steps = [(1, lambda: window.keys("Right")), (2, lambda: window.keys("Right")), (1, lambda: window.keys("Left")),
             (20, lambda: window.click_at(x, y)), (20, lambda: window.click_at(x, y))]
    since = 0
    for frame, step in steps:
        step()
        wait_for(lambda: runs_in(sound_server.heard(since)) == [(frame, frame + 1)], f"frame {frame}")
        wait_for(lambda: 0 < np.trim_zeros(sound_server.heard(since)[:, 1])[[0, -1]].max() < FULL / 50, "soft ends")
        since = sound_server.wait_for_silence()

    window.drag([cell(-1, frame) for frame in range(5, 13)], pause=0.03)
    wait_for(lambda: runs_in(sound_server.heard(since))[-1:] == [(12, 13)], "the end of the scrub")

    since = sound_server.wait_for_silence()
    window.activate("scrub-sound")
    window.keys("Right")
    window.wait_for_state("frame", 13)
    window.activate("scrub-sound")
    window.keys("Right")
    wait_for(lambda: runs_in(sound_server.heard(since)) == [(14, 15)], "only the second step")
    wait_for(lambda: not sound_server.control("list", "short", "sink-inputs"), "the card to be let go")


def test_edits_are_heard_while_playing(window, sound_server):
    def wait_for_level(level):
        since = len(sound_server.heard())
        wait_for(lambda: np.sum(sound_server.heard(since)[:, 1] == level) > RATE // 4, f"a level of {level}")

    row = 1
    x, y = window.timeline()(row, 0)
    window.click_at(x - FRAME_WIDTH / 2 - NAMES_WIDTH + 90, y)
    window.keys("Return")
    wait_for_level(FULL)
    window.activate("set-property", "('volume', [50.0])")
    wait_for_level(FULL / 2)
    for mute in (lambda: window.click_at(x - FRAME_WIDTH / 2 - NAMES_WIDTH + 15, y), lambda: window.click("Muted"),
                 lambda: window.click("Mute All Sound")):
        mute()
        sound_server.wait_for_silence()
        wait_for_frames(window, 3)
        mute()
        wait_for_level(FULL / 2)
    window.keys("ctrl+z")
    window.wait_for_state("layer-muted", True)


def test_a_server_that_dies(window, sound_server):
    window.keys("Return")
    wait_for(lambda: runs_in(sound_server.heard()), "sound")
    sound_server.close()
    wait_for_frames(window, 12)


def test_a_card_that_never_starts(window, sound_server):
    sound_server.control("suspend-sink", "card", "1")
    window.keys("Return")
    wait_for_frames(window, 12)


def test_no_server(launch, counting):
    window = launch(counting, settled="counting")
    window.keys("Right", "Return")
    wait_for(lambda: window.state("frame") > 1, "the frames to play")
    stop(window)
    wait_for(lambda: window.shows("without sound"), "the notice")
    window.keys("Return")
    wait_for_frames(window, 12)
    window.keys("ctrl+q")
    assert window.process.wait(90) == 0
