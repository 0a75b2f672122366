"""GWO weapons: opening a pack, its markers, writing its configuration back, and its rules."""
import json
import shutil

import pytest
from clips import SAMPLES, clips, curves, edit, findings
from gltf_files import Gltf
from programs import cli

CLEAN, FAULTY = SAMPLES / "gwo/clean", SAMPLES / "gwo/faulty"
GAMEPLAY, RENDER = "weapons/firearms/shotgun.json", "weapons/firearms/render/shotgun.render.json"
JSON_ONLY = "weapons/firearms/render/shotgun_json_only.render.json"
SCRIPT, LIBRARY = "assets/demo/scripts/weapons/shotgun.lua", "assets/demo/gltf/animations/shotgun.anim.glb"
STILL = [[0, 0, 0]] * 2


def found(path):
    return sorted([finding["rule"], finding["subject"]] for finding in findings(path))


def named(path, name):
    return next((index, clip) for index, clip in enumerate(clips(path)) if clip["name"] == name)


def events(path, name):
    return [(round(marker["seconds"] * 30, 2), text)
            for marker in named(path, name)[1]["markers"] for text in marker["name"].split(" | ")]


def save(source, folder, name, **edits):
    shot = edit(source, folder / "shot.pegbar", named(source, name)[0], **edits)
    return shot, folder / "out", cli("convert", shot, f"{folder}/out/").stderr


def changed(before, after):
    return {str(path.relative_to(after)) for path in after.rglob("*")
            if path.is_file() and path.read_bytes() != (before / path.relative_to(after)).read_bytes()}


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes((content if isinstance(content, str) else json.dumps(content)).encode())


def make_pack(folder, names=("idle", "reload", "swipe_01"), gameplay={}, script=None, **render):
    """Each clip is still, and lasts 30 frames."""
    model = Gltf({"name": "tag_weapon"})
    for name in names:
        model.clip(name, (0, "translation", [0, 30], STILL))
    model.save(folder / "pack/assets/a/gun.glb")
    write(folder / "pack/weapons/firearms/gun.json", {"render": "weapons/gun.render.json", **gameplay})
    write(folder / "pack/weapons/gun.render.json",
          {"gltf_model": "a:gun.glb", **render, **({"state_machine": "a:gun"} if script else {})})
    if script:
        write(folder / "pack/assets/a/scripts/gun.lua", script)
    return folder / "pack"


@pytest.mark.parametrize("name", ["", GAMEPLAY, RENDER, JSON_ONLY])
def test_a_pack_opens_from_its_folder_or_its_json(name):
    assert not cli("info", CLEAN / name).stderr and not findings(CLEAN / name)
    assert [clip["name"] for clip in clips(CLEAN / name) if clip["after"] == "loop"] == ["idle", "sprint_loop"]
    assert events(CLEAN / name, "reload_loop") == [
        (14, "insert commit"), (14, "insert sound"), (14, "sound demo:shotgun_shell_in"), (18, "phase insert ends")]


def test_every_fault_is_found():
    wanted = sorted(json.loads((SAMPLES / "gwo/expected.json").read_text())["faulty"])
    assert found(FAULTY) == found(FAULTY / RENDER) == wanted
    assert found(FAULTY / LIBRARY) == [[rule, subject] for rule, subject in wanted
                                       if rule != "W06" and (rule < "W27" or rule == "W40")]
    spot = next(finding for finding in findings(FAULTY) if finding["rule"] == "W19")
    assert (spot["clip"], spot["target"], spot["frame"]) == ("raise", "tag_weapon", 18)


def test_findings_follow_edits(tmp_path):
    markers = [(12, "insert commit"), (18, "phase insert ends"), (17, "sound demo:shotgun_late")]
    shot, out, _ = save(FAULTY, tmp_path, "reload_loop", markers=markers)
    mended = [each for each in found(FAULTY) if each not in (["W33", "insert"], ["W34", "reload_loop"])]
    assert found(shot) == found(out) == mended


def test_an_unedited_pack_comes_back_whole(tmp_path):
    cli("convert", CLEAN, tmp_path / "shot.pegbar")
    cli("convert", tmp_path / "shot.pegbar", f"{tmp_path}/out/")
    assert not changed(CLEAN, tmp_path / "out") and len(clips(tmp_path / "out")) == 29


def test_a_longer_clip_changes_its_lengths_and_no_more(tmp_path):
    target, keys = next(iter(curves(named(CLEAN, "reload_loop")[1]).items()))
    keys = [keys[0], {**keys[0], "frame": 5, "value": [0.5] * len(keys[0]["value"])}, {**keys[-1], "frame": 21}]
    _, out, notes = save(CLEAN, tmp_path, "reload_loop", channels={target: keys}, last_frame=21)
    assert not notes and changed(CLEAN, out) == {RENDER, SCRIPT, LIBRARY}
    assert (out / RENDER).read_text() == (CLEAN / RENDER).read_text().replace('"insert": 18', '"insert": 21')
    assert (out / SCRIPT).read_text() == (CLEAN / SCRIPT).read_text().replace('= 18, ["lock', '= 21, ["lock')
    assert curves(named(out, "reload_loop")[1])[target] == keys
    assert [clip for clip in clips(out) if clip["name"] != "reload_loop"] == [
        clip for clip in clips(CLEAN) if clip["name"] != "reload_loop"]


@pytest.mark.parametrize("moved, wanted", [
    ([[0, 24, 60], [0, 24, 60]], [0.4, 1.4, 30, 24]),
    ([[0, 12, 48], [0, 12, 48]], [0.2, 1.0, 24, 12]),
    ([[0, 24, 60], [0, 12, 30]], [0.2, 0.7, 15, 12]),
])
def test_parts_and_frozen_poses_follow_their_keys(tmp_path, moved, wanted):
    channels = {"part": {"clip": "reload", "clip_start_time": 0.2, "clip_end_time": 0.7, "duration_frame": 15},
                "pose": {"clip": "reload", "sample_frame": 12, "clip_end_time": -1}}
    pack = make_pack(tmp_path, animation_controller={"channels": channels})
    values, paths = [[1, 1, 1], [2, 1, 1], [3, 1, 1]], ["translation", "scale"]
    model = Gltf({"name": "tag_weapon"})
    model.clip("reload", *((0, path, [0, 12, 30], values) for path in paths))
    model.save(pack / "assets/a/gun.glb")
    keys = {(0, path): [{"frame": frame, "value": value} for frame, value in zip(frames, values)]
            for path, frames in zip(paths, moved)}
    _, out, notes = save(pack, tmp_path, "reload", channels=keys, last_frame=moved[0][-1])
    channels["part"].update(zip(["clip_start_time", "clip_end_time", "duration_frame"], wanted))
    channels["pose"]["sample_frame"] = wanted[3]
    assert json.loads((out / "weapons/gun.render.json").read_text())["animation_controller"]["channels"] == channels
    assert ("not moved together" in notes) == (moved[0] != moved[1])


@pytest.mark.parametrize("main, files", [(GAMEPLAY, {RENDER, SCRIPT}), (JSON_ONLY, {JSON_ONLY})])
@pytest.mark.parametrize("name", ["fire_rechamber", "inspect", "drop"])
def test_markers_are_moved_added_renamed_and_deleted(tmp_path, main, files, name):
    markers = [(3, 'sound a:"b"'), (4, "magazine_role new on j_mag1"), (5, "stop_animation_sounds")]
    if name == "fire_rechamber":
        markers += [(7, "rechamber eject"), (11, "sound demo:shotgun_pump_forward"), (20, "phase rechamber ends")]
    _, out, notes = save(CLEAN / main, tmp_path, name, markers=markers + [(1, "look here")])
    assert events(out / main, name) == markers and "“look here”" in notes
    assert changed(CLEAN, out) <= files
    assert ("changes in both" in notes and "default" in notes) == (name == "fire_rechamber")


def test_milliseconds_follow_their_markers(tmp_path):
    attack = {"animation": "swipe_01", "commit_ms": 200, "chain_open_ms": 400, "duration_ms": 1000}
    gameplay = {"mechanics": {"action_commit_ms": {"reload": 233}},
                "melee": {"combos": {"primary": {"attacks": [attack]}}}}
    pack = make_pack(tmp_path, gameplay=gameplay)
    assert events(pack, "reload") == [(7, "commit reload")]
    shot, out, _ = save(pack, tmp_path, "reload", markers=[(33, "commit reload"), (2, "sound a:b")])
    assert '"reload": 1100' in (out / "weapons/firearms/gun.json").read_text() and found(shot) == [["W34", "reload"]]
    assert events(out, "reload") == [(2, "sound a:b"), (33, "commit reload")]
    keys = [{"frame": frame, "value": STILL[0]} for frame in (0, 15)]
    shot, out, _ = save(pack, tmp_path, "swipe_01", channels={(0, "translation"): keys}, last_frame=15,
                        markers=[(9, "attack commit"), (6, "attack chain opens")])
    written = (out / "weapons/firearms/gun.json").read_text()
    assert '"commit_ms": 300, "chain_open_ms": 200, "duration_ms": 500' in written
    assert found(shot) == [["W41", "swipe_01"]]


def test_lua_is_read_as_data(tmp_path):
    script = "\r\n".join([
        "\ufeff--[==[ local config = { ]] ]==] other.config = {}",
        "local config = { -- }",
        "  animation_commands = {['reload'] = array{",
        "    {frame = 0x0A; type = [[sound]], sound = 'a:\\x41\\66\\u{e9}', keep_tail = true},",
        "    {frame = base + 1, type = 'sound', sound = (function(a, b) if a then return {} end end)()};",
        "    {time = 5e-1, type = 'mask_mag_ammo', args = array {-2}, bone = nil},",
        "  }},",
        "  animation_controller = {channels = {idle = {loop = true}}},",
        "}",
        "if config.x == 1 then config.animation_controller.channels['reload'] = {} end"])
    pack = make_pack(tmp_path, script=script)
    assert events(pack, "reload") == [(10, "sound a:ABé"), (15, "mask_mag_ammo -2")]
    warnings = cli("info", pack).stderr.splitlines()
    assert len(warnings) == 2 and "line 5 " in warnings[0] and "line 10 " in warnings[1] and not findings(pack)
    out = save(pack, tmp_path, "reload", markers=[(10, "sound a:c"), (18, "mask_mag_ammo -2")])[1]
    assert (out / "assets/a/scripts/gun.lua").read_bytes().decode() == script.replace("5e-1", "0.6").replace(
        "'a:\\x41\\66\\u{e9}'", '"a:c"')


@pytest.mark.parametrize("script, message", [
    ("local config = {a = 'b}", "line 1"), ("local config = " + "{" * 60, "48 deep"), ("return 1", "no table")])
def test_a_bad_script_leaves_the_clips(tmp_path, script, message):
    pack = make_pack(tmp_path, script=script)
    assert message in cli("info", pack).stderr and len(clips(pack)) == 3


def test_packs_that_cannot_be_opened_say_why(tmp_path):
    pack = make_pack(tmp_path, animation_sources=["a:gone.anim.glb"])
    assert "gone.anim.glb" in cli("info", pack).stderr
    shutil.copy(pack / "weapons/firearms/gun.json", pack / "weapons/firearms/twin.json")
    assert "twin.json" in cli("info", pack, status=1).stderr
    shutil.rmtree(pack / "assets")
    assert "gltf_model" in cli("info", pack / "weapons/firearms/gun.json", status=1).stderr


def machine(**fire):
    return {"animation_machine": {"version": 2, "actions": {"fire": fire}}}


def steps(*pairs):
    return [{"steps": [{"state": state, "marker": marker} for state, marker in pairs]}]


@pytest.mark.parametrize("names, members, wanted", [
    (["aim_reload_empty_drum", "nvg_aim_in", "stab_heavy", "Action"], {},
     [["W02", "Action"], ["W04", "aim_reload_empty_drum"], ["W40", "nvg_aim_in"]]),
    (["idle", "drop", "raise_first", "gun_butt_hit_02"], {},
     [["W19", "drop"], ["W23", "raise"], ["W24", "gun_butt_hit"]]),
    (["fire", "inspect"], {"animation_clips": {"shoot": "fire"}, "animation_events": {"shoot": "fire", "b": "fire"}},
     [["W04", "animation_clips"], ["W28", "b"], ["W29", "inspect"]]),
    (["idle"], {"animation_controller": {"channels": {"idle": {"duration_frame": 9, "speed": 2}}}}, [["W39", "idle"]]),
    (["fire_pre"], machine(pre_fire_mode="per_shot", sequences=steps(("fire_pre", "a"), ("fire", "shot"))), []),
    (["fire_pre"], machine(pre_fire_mode="per_shot", sequences=steps(("fire_pre", "a"), ("fire", "b"))),
     [["W38", "pre_fire_mode"]]),
    (["fire"], machine(events=[{"marker": "late"}], variants=[{"transition": 2}]),
     [["W41", "events"], ["W41", "variants"]]),
    (["fire"], {"animation_machine": {"version": 1, "interrupts": [{"reason": "a", "decision": "maybe"}]}},
     [["W41", "interrupts"], ["W41", "version"]]),
    (["fire"], {"script": "local config = {damage = 3}"}, [["W37", "damage"]]),
])
def test_rules_that_the_faulty_pack_leaves_out(tmp_path, names, members, wanted):
    assert found(make_pack(tmp_path, names, **members)) == wanted


def test_libraries_are_bound_by_name(tmp_path):
    pack = make_pack(tmp_path, ["idle"], animation_sources=["a:more.anim.glb"])
    library = Gltf({"name": "extra.001", "children": [1]}, {"name": "tag_weapon"}, meshes=[{"primitives": []}])
    library.clip("fire", (1, "translation", [0, 5], STILL), (0, "translation", [0, 5], STILL))
    library.save(pack / "assets/a/more.anim.glb")
    assert found(pack) == [["W02", "extra.001"], ["W06", "extra.001"], ["W06", "tag_weapon"], ["W07", "more.anim.glb"]]
    keys = [{"frame": 5, "value": [1, 2, 3], "way": "linear"}]
    out = save(pack, tmp_path, "fire", channels={(0, "translation"): keys})[1]
    assert changed(pack, out) == {"assets/a/more.anim.glb"}
    assert curves(clips(out / "assets/a/more.anim.glb")[0])[1, "translation"] == keys


@pytest.mark.parametrize("model", ["a:gun.glb", "a:gun.geo.json"])
def test_bedrock_sources(tmp_path, model):
    channels = {"inspect": {"clip": "animation.gun.inspect", "duration_frame": 30}}
    pack = make_pack(tmp_path, [], gltf_model=model, animation_sources=["a:gun.animation.json"],
                     animation_controller={"channels": channels})
    write(pack / "assets/a/gun.geo.json", {"minecraft:geometry": [{"bones": [{"name": "tag_weapon"}]}]})
    write(pack / "assets/a/gun.animation.json", {"format_version": "1.8.0", "animations": {"animation.gun.inspect": {
        "animation_length": 1, "sound_effects": {"0.5": {"effect": "click"}},
        "bones": {"tag_weapon": {"position": ["query.anim_time", 0, 0]}}}}})
    for path in pack, pack / "assets/a/gun.animation.json":
        assert [(each["rule"], each["level"]) for each in findings(path)] == [("W42", "error"), ("W42", "info")]
    markers = [(3, "sound a:tap"), (18, "sound click")]
    _, out, notes = save(pack, tmp_path, "animation.gun.inspect", markers=markers, last_frame=45)
    assert not notes and events(out, "animation.gun.inspect") == markers
    assert '"duration_frame": 45' in (out / "weapons/gun.render.json").read_text()
