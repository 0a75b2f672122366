import zipfile

import numpy as np
import pytest
from clips import insert_layer
from PIL import Image
from programs import DATA, cli, info, render, rgba

SAMPLER = DATA / "svg/sampler.svg"
BOX = '<rect width="10" height="10"/>'


def write(folder, body, attributes='width="40" height="20"', before=""):
    path = folder / "picture.svg"
    path.write_text(f'{before}<svg xmlns="http://www.w3.org/2000/svg" {attributes}>{body}</svg>')
    return path


def inked(frame):
    """Left, top, right and bottom."""
    rows, columns = np.nonzero(frame[..., 3] > 127)
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


def test_the_sampler_looks_as_it_does_in_librsvg(tmp_path):
    difference = np.abs(render(SAMPLER, tmp_path)[0] - rgba(DATA / "svg/sampler-librsvg.png")).max(axis=2)
    assert difference.mean() < 0.25 and (difference > 40).mean() < 0.0005
    assert info(SAMPLER)["warnings"] == []
    row = info(SAMPLER)["layers"][0]["shapes"]["1"][-2]["shapes"]
    assert [shape["kind"] for shape in row] == ["path", "ellipse", "ellipse", "path", "rectangle", "rectangle"]


@pytest.mark.parametrize("attributes, size, box", [
    ('width="1in" height="12.7mm" viewBox="0 0 20 10"', (96, 48), (0, 0, 48, 48)),
    ('viewBox="-5 -5 30 20"', (30, 20), (5, 5, 15, 15)),
    ('width="60" viewBox="0 0 30 20"', (60, 40), (0, 0, 20, 20)),
    ('width="60" height="20" viewBox="0 0 10 10"', (60, 20), (20, 0, 40, 20)),
    ('width="100%" height="100%" viewBox="0 0 12 14"', (12, 14), (0, 0, 10, 10)),
    ("", (10, 10), (0, 0, 10, 10)),
])
def test_the_page(tmp_path, attributes, size, box):
    frame = render(write(tmp_path, BOX, attributes), tmp_path)[0]
    assert frame.shape[1::-1] == size and inked(frame) == box


def test_text_is_anchored_and_spaces_collapse(tmp_path):
    def measure(anchor, text):
        body = f'<text x="100" y="30" font-size="20" text-anchor="{anchor}">{text}</text>'
        return inked(render(write(tmp_path, body, 'width="200" height="40"'), tmp_path)[0])
    start, middle, end = (measure(anchor, "H H") for anchor in ("start", "middle", "end"))
    assert start[0] >= 100 >= end[2] and abs(middle[0] + middle[2] - 200) <= 2 and start[3] == 30
    assert measure("end", '\n H  <tspan fill="red">\tH </tspan> ') == end


@pytest.mark.parametrize("body, said", [
    ('<image href="other.png" width="9" height="9"/>', "<image>"),
    ('<use href="other.svg#a"/>', "other.svg#a"),
    ('<g id="a"><use href="#a"/></g>', "back to itself"),
    ('<path d="M20 0h9v9" style="filter:url(#f)"/>', "“filter”"),
    ('<path d="M20 0h9v9" marker-end="url(#m)"/>', "“marker-end”"),
    ('<pattern id="p"/><path d="M20 0h9v9" fill="url(#p) red"/>', "<pattern>"),
    ('<path d="M20 0h9v9 oops"/>', "line 1 has a mistake"),
    ('<path d="M20 0h9v9" fill="bleu"/>', "“bleu”"),
    ('<path d="M20 0h9v9" transform="turn(3)"/>', "“turn(3)”"),
    ('<path d="M20 0h9v9"><animate attributeName="d"/></path>', "<animate>"),
    ('<g display="none"><path d="M20 0h9v9"/></g>', "Hidden"),
    ("<style>@import 'a.css'; rect { fill: black }</style>", "@import"),
    ("<style>rect:hover { fill: red }</style>", "rect:hover"),
    ('<text x="20" y="15" font-family="No Such Face">a</text>', "No Such Face"),
])
def test_what_is_not_kept_is_listed(tmp_path, body, said):
    path = write(tmp_path, BOX + body)
    assert said in cli("render", path, "-o", tmp_path / "out.png").stderr
    assert list(rgba(tmp_path / "out.png")[5, 5]) == [0, 0, 0, 255]


def doubling(levels):
    return f'<defs><g id="n0">{BOX}</g>' + "".join(
        f'<g id="n{n + 1}"><use href="#n{n}"/><use href="#n{n}"/></g>' for n in range(levels)
    ) + f'</defs><use href="#n{levels}"/>'


@pytest.mark.parametrize("options, said", [
    (dict(body="<g>"), "not valid XML"),
    (dict(body=BOX, attributes='width="90000" height="9"'), "past the limit"),
    (dict(body=doubling(30)), "at most 50000 shapes"),
    (dict(body='<path d="M0 0' + "h1" * 50001 + '"/>'), "at most 50000 points"),
    (dict(body=("<g>" + BOX) * 70 + "</g>" * 70), "at most 64 deep"),
    (dict(body="<text>&e;</text>", before='<!DOCTYPE svg [<!ENTITY e SYSTEM "other.txt">]>'), "entities"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_refusals(tmp_path, options, said):
    message = cli("info", write(tmp_path, **options), status=1).stderr
    assert said in message and "picture.svg" in message


def test_extreme_numbers_draw(tmp_path):
    body = ('<path d="M-9e9 5L9e9 6" stroke="red" stroke-dasharray=".001"/><circle r="9" transform="scale(0)"/>'
            '<path d="M0 15H40" stroke="blue" stroke-width="1e9" stroke-dasharray="0 0 0"/>' + BOX)
    assert list(render(write(tmp_path, body), tmp_path)[0][2, 2]) == [0, 0, 0, 255]


@pytest.mark.parametrize("kind", ["linear", "radial"])
def test_gradients_of_any_size_draw(tmp_path, kind):
    body = (f'<{kind}Gradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></{kind}Gradient>'
            + "".join(f'<{kind}Gradient id="g{n}" href="#g" gradientTransform="{transform}"/>'
                      f'<rect y="20" width="600" height="9" fill="url(#g{n})"/>' for n, transform in enumerate(
                          ["scale(1e-7)", "scale(1e6)", "scale(1 1e-6)", "translate(9e5 9e5)", "skewX(89.999)"]))
            + '<path d="M0 5H600" stroke="url(#g)" stroke-width="10"/>')
    line = render(write(tmp_path, body, 'width="600" height="30"'), tmp_path)[0][5, :, 2]
    ramp = (np.arange(600) + 0.5) / 600
    assert np.abs(line - 255 * (ramp if kind == "linear" else np.abs(2 * ramp - 1))).max() < 2


def test_a_still_layer_stays_vector_in_krita(tmp_path):
    source = write(tmp_path, "")
    source.write_text(SAMPLER.read_text().replace('<g opacity=".5">', "<g>").replace(' opacity=".6"', ""))
    cli("convert", source, tmp_path / "out.kra")
    assert any(name.endswith("content.svg") for name in zipfile.ZipFile(tmp_path / "out.kra").namelist())
    assert info(tmp_path / "out.kra")["layers"][0]["kind"] == "vector"
    assert np.abs(render(source, tmp_path / "a")[0] - render(tmp_path / "out.kra", tmp_path / "b")[0]).mean() < 0.05

    assert "baked" in cli("convert", SAMPLER, tmp_path / "faded.kra").stderr
    assert np.abs(render(SAMPLER, tmp_path / "c")[0] - render(tmp_path / "faded.kra", tmp_path / "d")[0]).max() <= 1


def test_kritas_vector_layer_differs_only_in_how_edges_are_smoothed(tmp_path):
    def premultiplied(frame):
        return np.dstack([frame[..., :3] * frame[..., 3:] / 255, frame[..., 3]])
    source = DATA / "krita/vector-layer.kra"
    off = np.abs(premultiplied(render(source, tmp_path)[0]) - premultiplied(rgba(source.with_suffix(".png"))))
    assert off.mean() < 0.5 and off.max() < 64
    assert info(source)["warnings"] == [] and len(info(source)["layers"][0]["shapes"]["1"]) == 4


@pytest.mark.parametrize("size", ["256x", "200x30"])
def test_paint_under_shapes_stays_solid_to_the_edge_of_a_larger_export(size, tmp_path):
    Image.new("RGB", (64, 48), "blue").save(tmp_path / "sky.png")
    with zipfile.ZipFile(tmp_path / "sky.ora", "w") as made:
        made.writestr("mimetype", "image/openraster")
        made.writestr("stack.xml", '<image w="64" h="48"><stack><layer src="sky.png"/></stack></image>')
        made.write(tmp_path / "sky.png", "sky.png")
    cli("convert", tmp_path / "sky.ora", tmp_path / "shot.pegbar")
    insert_layer(tmp_path / "shot.pegbar",
                 '<layer kind="vector" id="90" name="Shapes"><sheet animated="0"><key time="0"/></sheet></layer>')
    assert (render(tmp_path / "shot.pegbar", tmp_path / "frames", "--size", size)[0] == (0, 0, 255, 255)).all()
