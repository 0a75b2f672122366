"""The man pages and the completion, in the real shells."""
import os
import pty
import re
import subprocess

import pytest
from programs import CLI, WINDOW, cli

# What is typed before Tab, and what it becomes. The folder has one file, shot.kra.
COMPLETIONS = {
    "pegbar --dem": "--demo",
    "pegbar sh": "shot.kra",
    "pegbar-cli thu": "thumbnail",
    "pegbar-cli --vers": "--version",
    "pegbar-cli info sh": "info shot.kra",
    "pegbar-cli render a --skip": "render a --skip-existing",
    "pegbar-cli render a --view or": "render a --view orbit",
    "pegbar-cli render a --resample=pi": "render a --resample=pixels",
    "pegbar-cli render a -o sh": "render a -o shot.kra",
    "pegbar-cli render a --output=sh": "render a --output=shot.kra",
    "pegbar-cli render a --fps sh": "render a --fps sh",
    "pegbar-cli tracks a --auth": "tracks a --authored",
    "pegbar-cli lint a --skip": "lint a --skip",
}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "work").mkdir()
    (tmp_path / "work/shot.kra").touch()
    return tmp_path / "work"


def options_in(text):
    return set(re.findall(r"(?<![\w-])--([\w-]+)", text)) - {"gapplication-service", "help-gapplication"}


@pytest.mark.parametrize("program", [WINDOW, CLI], ids=lambda path: path.name)
def test_they_have_every_option_and_no_other(staged, program):
    commands = [[name] for name in re.findall(r"^  (\S+) ", cli("--help").stdout, re.MULTILINE) if program == CLI]
    helps = [subprocess.check_output([program, *command, "--help-all"], text=True) for command in commands or [[]]]
    real = options_in("".join(helps)) | {"version"}
    share, name = staged / "share", program.name
    assert len(real) > 3
    assert options_in((share / f"man/man1/{name}.1").read_text().replace(r"\fB", " ").replace(r"\-", "-")) == real
    assert options_in((share / f"bash-completion/completions/{name}.bash").read_text()) - {"option"} == real
    assert options_in((share / f"zsh/site-functions/_{name}").read_text()) == real
    assert set(re.findall(r" -l (\S+)", (share / f"fish/vendor_completions.d/{name}.fish").read_text())) == real


@pytest.mark.parametrize("name", ["pegbar", "pegbar-cli"])
def test_the_man_page_is_valid(staged, name):
    done = subprocess.run(["mandoc", "-T", "lint", staged / f"share/man/man1/{name}.1"], capture_output=True, text=True)
    # Whether the date is past depends on this machine's clock.
    assert [line for line in (done.stdout + done.stderr).splitlines() if "date in the future" not in line] == []


@pytest.mark.parametrize("shell, set_up", [
    ("bash --norc -i", 'for file in "$SHARE"/bash-completion/completions/*; do . "$file"; done'),
    ("zsh -f -i", 'fpath=("$SHARE/zsh/site-functions" $fpath); autoload compinit; compinit -u -D'),
], ids=["bash", "zsh"])
def test_pressing_tab(staged, folder, tmp_path, shell, set_up):
    lines = [set_up, 'pegbar() { echo "$*" >>../typed; }; pegbar-cli() { pegbar "$@"; }']
    lines += [typed + "\t" for typed in COMPLETIONS] + ["exit\n"]
    keyboard, terminal = pty.openpty()
    env = {"PATH": os.environ["PATH"], "HOME": tmp_path, "TERM": "xterm", "SHARE": staged / "share"}
    with subprocess.Popen(["setsid", "--ctty", "--wait", "timeout", "--foreground", "-s", "KILL", "90", *shell.split()],
                          stdin=terminal, stdout=terminal, stderr=terminal, cwd=folder, env=env):
        os.close(terminal)
        os.write(keyboard, "\n".join(lines).encode())
        with pytest.raises(OSError):  # once the shell has closed its terminal
            while os.read(keyboard, 4096):
                pass
    os.close(keyboard)
    assert (tmp_path / "typed").read_text().splitlines() == list(COMPLETIONS.values())


def test_what_fish_offers(staged, folder, tmp_path):
    env = {"PATH": f"{staged}/bin:{os.environ['PATH']}", "HOME": tmp_path, "LANG": "C.UTF-8",
           "FOLDER": staged / "share/fish/vendor_completions.d"}
    for typed, whole in COMPLETIONS.items():
        offered = subprocess.check_output(
            ["fish", "--no-config", "-c", "set fish_complete_path $FOLDER; complete -C $argv[1]", typed],
            cwd=folder, env=env, text=True, stderr=subprocess.STDOUT)
        words = [line.split("\t")[0] for line in offered.splitlines()]
        assert words == ([] if typed.endswith(whole) else whole.split()[-1:]), typed
