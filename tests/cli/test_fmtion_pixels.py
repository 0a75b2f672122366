"""What .fmtion scenes look like."""
import json
import math

import numpy as np
import pytest
from PIL import Image

from programs import info, render
from scenes import SCENES, scene, shape, track, write

EXPECTED = json.loads((SCENES / "expected.json").read_text())["files"]
PAPER, PINE = [0xf4, 0xef, 0xe6, 255], [0x20, 0x50, 0x40, 255]
RED, BLUE, CLEAR = [255, 0, 0, 255], [0, 0, 255, 255], [0, 0, 0, 0]


@pytest.fixture(scope="module")
def shapes(tmp_path_factory):
    return render(SCENES / "shapes.fmtion", tmp_path_factory.mktemp("shapes"))


@pytest.fixture
def draw(tmp_path):
    def frames(*objects, options=(), root=None, **members):
        return render(write(tmp_path, scene(*objects, **members), **root or {}), tmp_path / "frames", *options)
    return frames


def at(frame, x, y):
    return frame[math.floor(y), math.floor(x)].tolist()


def has(frame, colour):
    return np.abs(frame - colour).max(axis=-1) <= 1


def bounds(frame):
    rows, columns = np.nonzero(frame[..., 3] > 127)
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


def trim(target, simultaneous=True, **key):
    return {"target": f"canvas://{target}", "simultaneous": simultaneous, "keyframes": [{"time": 0, **key}]}


@pytest.mark.parametrize("step", range(8))
def test_the_shapes_sample(shapes, step):
    wanted, frame = EXPECTED["shapes.fmtion"], shapes[6 * step]
    now = {name: values[step] for name, values in (wanted["tracks"] | wanted["trim"]).items()}
    assert len(shapes) == wanted["frames"] and at(frame, 1, 1) == PAPER

    rows, columns = np.nonzero(has(frame[:120], [*bytes.fromhex(now["sun-fill"][1:]), 255]))
    assert (columns.mean() + 0.5, rows.mean() + 0.5) == pytest.approx((now["sun-x"], 70), abs=0.3)
    assert math.sqrt(len(rows) / math.pi) == pytest.approx(now["sun-radius"] - 1.5, abs=0.3)  # within its stroke
    assert has(frame[341], [0x30, 0x80, 0xa0, 255]).sum() == pytest.approx(now["bar-width"], abs=1)
    assert has(frame[320, :130], PINE).sum() == pytest.approx(100 * now["short_visible_fraction"], abs=1)
    assert has(frame[320, 130:400], PINE).sum() == pytest.approx(300 * now["long_visible_fraction"], abs=2)
    assert has(frame[10:39, 230:410], [0x20, 0x20, 0x20, 255]).any() == (now["label-opacity"] == 1)
    assert at(frame, *wanted["wheel_world_centre"][step]) == pytest.approx(
        [0.8 * 0x20 + 0.2 * part for part in PAPER[:3]] + [255], abs=1)


@pytest.mark.parametrize("step", range(1, 7))
def test_a_curve_is_trimmed_by_its_length(shapes, step):
    u = np.linspace(0, 1, 2000)[:, None]
    points = np.vstack([(1 - u) ** 2 * a + 2 * u * (1 - u) * b + u ** 2 * c for a, b, c in np.array(
        [[(20, 300), (160, 180), (320, 280)], [(320, 280), (480, 380), (620, 260)]])])
    along = np.cumsum(np.linalg.norm(np.diff(points, axis=0, prepend=points[:1]), axis=1))
    start, end = (EXPECTED["shapes.fmtion"]["trim"][name][step] for name in ("hill_start", "hill_end"))
    for part, shows in (start - 0.005, False), (start + 0.005, True), (end - 0.005, True), (end + 0.005, False):
        if part < 1:
            assert (at(shapes[6 * step], *points[np.searchsorted(along, part * along[-1])]) == PINE) == shows, part


@pytest.mark.parametrize("key, shown", [
    ({"start": 0.2, "end": 0.5}, [(20, 50)]), ({"start": 0.5, "end": 0.2}, [(20, 50)]),
    ({"start": 0.4, "end": 0.4}, []), ({"end": 0.3, "offset": 0.9}, [(0, 20), (90, 100)]),
    ({"end": 0.3, "offset": -1.5}, [(50, 80)]), ({"offset": 0.3}, [(0, 100)])])
def test_trims_swap_and_wrap(draw, key, shown):
    line = shape("path", "line", 0, 40, d="M0 0H100", stroke="red", strokeWidth=4)
    frame = draw(line, trimPathTracks=[trim("line", **key)])[0]
    assert np.nonzero(frame[40, :, 3] > 127)[0].tolist() == [x for span in shown for x in range(*span)]


def test_a_trim_leaves_the_fill(draw):
    box = shape("rectangle", "box", 20, 20, width=40, height=40, fill="blue", stroke="red", strokeWidth=4)
    frame = draw(box, trimPathTracks=[trim("box", end=0.25)])[0]
    assert [at(frame, *place) for place in ((40, 19), (40, 40), (40, 58), (40, 60))] == [RED, BLUE, BLUE, CLEAR]


def test_the_rig_sample(tmp_path):
    frames = render(SCENES / "rig.fmtion", tmp_path)
    for number, boom, lift in (0, -30, 0), (12, 10, 10), (24, -30, 0), (36, 10, 10):
        turn = math.radians(boom)
        lamp = np.nonzero(has(frames[number], [0xe0, 0xa0, 0x20, 255]))
        assert (lamp[1].mean() + 0.5, lamp[0].mean() + 0.5) == pytest.approx(
            (150 + 85 * math.cos(turn), 160 - lift + 85 * math.sin(turn)), abs=0.3)
        skin = has(frames[number], [0x60, 0x70, 0x80, 255])
        assert skin[170:258 - lift, 142:158].all() and not skin[261 - lift:].any()  # with no seam between triangles


@pytest.mark.parametrize("colour, wanted", [
    ("#F80", [255, 136, 0, 255]), ("#ff880080", [255, 136, 0, 128]), ("rgb(0 0 255 / 50%)", [0, 0, 255, 128]),
    ("hsl(120, 100%, 25%)", [0, 128, 0, 255]), ({"r": 1, "g": 0, "b": 0}, RED), ("none", CLEAR),
    ("transparent", CLEAR)])
def test_colours(draw, colour, wanted):
    assert at(draw(shape("circle", "dot", 50, 40, radius=9, fill=colour))[0], 50, 40) == pytest.approx(wanted, abs=1)


def test_colours_mix_in_oklab(draw):
    frames = draw(shape("circle", "dot", 50, 40, radius=9), tracks=[track("dot", "fill", (0, "#000"), (800, "#fff"))])
    assert at(frames[2], 50, 40) == [0x63, 0x63, 0x63, 255]


def test_a_groups_opacity_goes_to_each_child(draw):
    children = [shape("rectangle", name, x, width=30, height=30, fill="red") for name, x in (("a", 0), ("b", 20))]
    frame = draw(shape("group", "both", 10, 10, {"opacity": 0.5, "children": children}))[0]
    assert [at(frame, x, 20)[3] for x in (15, 35, 55)] == pytest.approx([128, 191, 128], abs=1)


@pytest.mark.parametrize("options, box", [((), (30, 40, 50, 70)), (("--centre-origins",), (40, 25, 60, 55))])
def test_origins(draw, options, box):
    made = shape("rectangle", "box", 50, 40, {"rotation": 90, "scaleY": 2}, width=30, height=10, fill="red")
    assert bounds(draw(made, options=options)[0]) == box


@pytest.mark.parametrize("align, part", [("left", 0), ("center", 0.5), ("right", 1)])
def test_text(draw, align, part):
    left, top, right, bottom = bounds(draw(shape("text", "t", 50, 20, content="H<b>", textAlign=align))[0])
    assert left + part * (right - left) == pytest.approx(50, abs=2.5) and right - left > 40
    assert 20 < top < bottom < 20 + 1.2 * 16


def test_sharp_at_any_size(draw):
    frame = draw(shape("circle", "dot", 50, 40, radius=30, fill="red"), options=("--size", "1600x"))[0]
    rows, columns = np.indices(frame.shape[:2])
    distance = np.hypot(columns + 0.5 - 800, rows + 0.5 - 640)
    assert (frame[distance < 478.5, 3] == 255).all() and not frame[distance > 481.5, 3].any()


def edge(sigma, x):
    """The alpha of a blurred half plane that ends at 50."""
    return 255 * math.erfc((x + 0.5 - 50) / sigma / math.sqrt(2)) / 2


@pytest.mark.parametrize("scale", [1, 3])
def test_blur(draw, scale):
    frame = draw(shape("rectangle", "half", -100, -100, width=150, height=300, fill="red"),
                 filters=[{"type": "blur", "properties": {"strength": 4}}], options=("--size", f"{100 * scale}x"))[0]
    assert frame[40 * scale, scale // 2::scale, 3] == pytest.approx([edge(4, x) for x in range(100)], abs=4)


def test_glow_lies_under_the_shapes_and_over_the_background(draw):
    glow = {"type": "glow", "properties": {"radius": 10, "intensity": 0.8, "color": "#00f"}}
    frame = draw(shape("rectangle", "half", -100, -100, width=150, height=300, fill="red"), backgroundColor="#000",
                 effects=[glow, {**glow, "enabled": False}])[0]
    assert at(frame, 49, 40) == RED and not frame[40, 50:, :2].any()
    assert frame[40, 50:, 2] == pytest.approx([0.8 * edge(5, x) for x in range(50, 100)], abs=4)


@pytest.mark.parametrize("source", ["art/a b.png", "/art/a%20b.png?v=2", "./art/a b.png", "asset"])
def test_images_in_the_files_folder(draw, tmp_path, source):
    (tmp_path / "art").mkdir()
    Image.new("RGB", (12, 8), "blue").save(tmp_path / "art/a b.png")
    frame = draw(shape("image", "picture", 5, 6, src=source),
                 root={"assets": {"images": [{"id": "asset", "src": "art/a b.png"}]}})[0]
    assert bounds(frame) == (5, 6, 17, 14) and at(frame, 9, 9) == BLUE


@pytest.mark.parametrize("source, cause", [
    ("../outside.png", "folder"), ("link.png", "folder"), ("gone.png", "gone.png"),
    ("https://images.invalid/a.png", "network"), ("data:,text", "data:")])
def test_other_images_are_placeholders(tmp_path, source, cause):
    (tmp_path / "site").mkdir()
    Image.new("RGB", (12, 8), "blue").save(tmp_path / "outside.png")
    (tmp_path / "site/link.png").symlink_to("../outside.png")
    path = write(tmp_path / "site", scene(shape("image", "picture", 10, 10, src=source, width=40, height=30)))
    frame = render(path, tmp_path / "frames")[0]
    assert cause in info(path)["warnings"][0] and frame[10:40, 10:50, 3].all() and not has(frame, BLUE).any()
