"""Papagayo and Rhubarb files, exposed on a layer of mouths."""
import pytest
from exchange_files import write_mouths
from programs import cli, info, sheet


@pytest.fixture
def sync(tmp_path):
    """Gives the keys, and keeps the warnings."""
    def run(mouths, text, *options, name="line.txt", status=0):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        run.messages = cli("lip-sync", write_mouths(tmp_path / "in.oca", *mouths), tmp_path / name,
                           tmp_path / "out.pegbar", "--layer", "Mouth", *options, status=status).stderr
        return sheet(tmp_path / "out.pegbar") if status == 0 else None
    return run


def test_a_papagayo_file_exposes_clones(sync, tmp_path):
    text = "\ufeffMohoSwitch1\r\n1 rest\r\n3 O\r\n3 MBP\r\n5  ai\r\n6 AI\r\n\r\n8 other\r\n9 MBP\r\n30 rest\r\n"
    assert sync(["Rest", "mbp", "AI", "etc"], text) == {0: "Rest", 2: "mbp", 4: "AI", 7: "etc", 8: "mbp", 29: "Rest"}
    facts = info(tmp_path / "out.pegbar")
    assert sync.messages == "" and len(facts["layers"][0]["drawings"]) == 4 and facts["last_frame"] >= 29


def test_the_files_rate_and_a_start(sync):
    assert sync(["rest", "O"], "MohoSwitch1\n1 O\n4 rest\n", "--file-fps", 12, "--at", 10) == {
        0: "rest", 1: "O", 10: "O", 16: "rest"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_rhubarb_seconds_fall_in_their_frames(sync, encoding):
    text = "0.00\tX\n0.25\tA\n0.27\tD\n0,50\tB\n0.51\tA\n0.52\tD\n1.00\tX\n"
    assert sync("XABD", text.encode(encoding)) == {0: "X", 6: "A", 7: "D", 12: "B", 13: "D", 24: "X"}


@pytest.mark.parametrize("mouths, text, shown", [
    (["rest", "O", "E"], "0 X\n0.5 E\n1 C\n", ["rest", "O", "E"]),
    (["X", "E", "C"], "MohoSwitch1\n1 rest\n7 O\n9 E\n", ["X", "E", "C"]),
    (["rest", "O", "E"], "MohoSwitch1\n1 X\n7 E\n9 C\n", ["rest", "O", "E"]),
    (["rest", "E", "AI"], "0 X\n0.5 E\n", ["rest", "O"]),
    (["rest", "MBP", "d"], "0 A\n0.5 D\n", ["MBP", "d"])])
def test_mouths_match_across_the_two_sets(sync, mouths, text, shown):
    assert list(sync(mouths, text).values()) == shown


def test_missing_mouths_become_empty_drawings(sync):
    text = "MohoSwitch1\n1 WQ\n3 smile\n5 wq\n7 rest\n"
    assert sync(["rest", "AI"], text) == {0: "WQ", 2: "smile", 4: "WQ", 6: "rest"}
    assert "“WQ” is a new, empty drawing" in sync.messages and len(sync.messages.splitlines()) == 2


@pytest.mark.parametrize("name, text, cause", [
    ("a.dat", "MohoSwitch1\n1 rest\nseven O\n", "Line 3"), ("a.dat", "MohoSwitch1\n", "no mouths"),
    ("a.dat", "1 rest\n", "MohoSwitch1"), ("a.pgo", "lipsync version 1\n", "neither"), ("a.tsv", "", "empty"),
    ("a.tsv", "0 A\n1e9 B\n", "limit"), ("a.tsv", b"0 \xff\xff\n", "UTF-8")])
def test_a_bad_file_is_named_with_the_cause(sync, tmp_path, name, text, cause):
    sync(["rest"], text, name=name, status=1)
    assert name in sync.messages and cause in sync.messages and not (tmp_path / "out.pegbar").exists()


def test_wrong_names_and_options(sync):
    sync(["rest"], "0 X\n", "--layer", "Nose", status=1)
    assert "no layer “Nose”" in sync.messages
    sync(["rest"], "0 X\n", "--sound", "Voice", status=1)
    assert "no sound “Voice”" in sync.messages
    sync(["rest"], "0 X\n", "--at", "-1", status=2)
