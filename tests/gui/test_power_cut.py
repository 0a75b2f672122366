"""Killing the program."""
import os
import random
import signal
import subprocess
import time

import pytest
from desktop import wait_for
from programs import BUILD, info, render, sheet

SECOND = 1_000_000


def journals(home):
    return list(home.glob(".local/state/pegbar/recovery/*.journal"))


def wait_until_safe(home, check):
    """A journal can be read like a document. It is replaced now and then, but never missing."""
    wait_for(lambda: any(check(path) for path in journals(home)), "the journal")


def inked(source, folder, frame=0):
    return render(source, folder, "--frames", f"{frame}-{frame}")[frame][..., 0] < 99


@pytest.mark.story
def test_story_8_power_cut(launch, new_shot, tmp_path):
    first = launch()
    shot = new_shot(first)
    shot.draw_dots(2)
    shot.stroke((50, 200), (300, 200))
    wait_until_safe(tmp_path, lambda path: inked(path, tmp_path / "peek", 1)[200, 299])
    first.desktop.xdotool("mousemove", *shot.at(50, 300), "mousedown", 1, "mousemove", *shot.at(300, 300))
    first.kill()
    first.desktop.xdotool("mouseup", 1)

    window = launch(settled="Recover Unsaved Work?")
    assert window.shows("Untitled")
    window.keys("Return")
    window.wait_for_title("Untitled *")
    assert window.state("frame") == 1
    window.keys("ctrl+s")
    window.choose_file("Save As", shot.path)
    window.wait_for_title(f"{shot.path.name} – ")
    assert sheet(shot.path) == {0: "1", 1: "2"} and inked(shot.path, tmp_path / "a")[50, 50]
    second = inked(shot.path, tmp_path / "b", 1)
    assert second[50, 100] and second[200, 50:300].all() and not second[250:].any()
    wait_for(lambda: not journals(tmp_path), "the journal to be removed")


def test_work_is_offered_until_it_is_taken_or_discarded(launch, shot, tmp_path):
    shot.save()
    shot.stroke((50, 50))
    wait_until_safe(tmp_path, lambda path: sheet(path) == {0: "1"})

    other = launch()
    other.activate("recover-work")
    wait_for(lambda: other.shows("There is no unsaved work to recover"), "the other copy to find nothing")
    shot.window.kill()
    other.activate("recover-work")
    other.wait_for_title("Recover Unsaved Work?")
    other.keys("Escape")
    other.wait_for_title("Pegbar")
    other.kill()

    shot.path.unlink()
    window = launch(settled="Recover Unsaved Work?")
    window.keys("Return")
    window.wait_for_title(f"{shot.path.name} *")
    window.kill()

    window = launch(settled="Recover Unsaved Work?")
    assert [sheet(path) for path in journals(tmp_path)] == [{0: "1"}]
    window.keys("alt+d")
    wait_for(lambda: not journals(tmp_path), "the journal to be removed")


def test_discarding_or_undoing_everything_leaves_no_journal(shot, tmp_path):
    shot.stroke((50, 50))
    wait_for(lambda: journals(tmp_path), "a journal")
    shot.window.keys("ctrl+z")
    wait_for(lambda: not journals(tmp_path), "the journal to be removed")
    shot.stroke((50, 50))
    wait_for(lambda: journals(tmp_path), "a journal")
    shot.window.keys("ctrl+q")
    shot.window.wait_for_title("Save Changes?")
    shot.window.keys("alt+d")
    assert shot.window.process.wait(30) == 0 and not journals(tmp_path)


def test_the_window_says_while_the_journal_cannot_be_written(shot, tmp_path):
    obstacle = tmp_path / ".local/state/pegbar"
    obstacle.parent.mkdir(parents=True, exist_ok=True)
    obstacle.write_text("in the way")
    shot.stroke((50, 50))
    wait_for(lambda: shot.window.shows("No Crash Protection"), "the warning")
    obstacle.unlink()
    wait_for(lambda: not shot.window.shows("No Crash Protection"), "the warning to go")
    assert [sheet(path) for path in journals(tmp_path)] == [{0: "1"}]


def run_and_kill(desktop, home, arguments, seconds):
    """Gives how many dots it found, when each was shown and safe, and when it was killed."""
    with subprocess.Popen([BUILD / "tests/draw-until-killed", *arguments], stdout=subprocess.PIPE, text=True,
                          env={**desktop.env, "HOME": str(home), "GTK_A11Y": "none"}) as process:
        word, found, _ = process.stdout.readline().split()
        time.sleep(seconds)
        killed = time.monotonic_ns() // 1000
        process.kill()
        times = {"shown": {}, "safe": {}}
        for word, dots, moment in map(str.split, process.stdout):
            times[word][int(dots)] = int(moment)
    assert process.returncode == -signal.SIGKILL
    return int(found), times["shown"], times["safe"], killed


@pytest.mark.parametrize("saves, kills", [(False, 20), (True, 180)])
def test_200_kills_lose_no_acknowledged_edit(desktop, tmp_path, saves, kills):
    dice, path = random.Random(9), tmp_path / "shot.pegbar"
    least = most = 0
    lags, versions = [], set()
    for number in range(kills + 1):
        seconds = dice.uniform(1, 1.5) if number % 20 == 0 else dice.uniform(0, 0.25)
        found, shown, safe, killed = run_and_kill(desktop, tmp_path, [str(number)] + [path] * saves, seconds)
        assert least <= found <= most, f"after kill {number}"
        a_second_old = [dots for dots, moment in shown.items() if moment < killed - SECOND]
        least, most = max([found, *safe, *a_second_old]), max([found, *shown]) + 1
        lags += [safe[dots] - shown[dots] for dots in safe]
        if saves:
            assert info(path)["width"] == 1024
            versions.add(os.stat(path).st_mtime_ns)
    assert least > kills and len(versions) >= saves * kills // 10
    print(f"{len(lags)} edits: safe after {sorted(lags)[len(lags) // 2] / 1000} ms, at worst {max(lags) / 1000} ms")
