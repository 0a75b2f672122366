"""Reading clips through the command line, and editing them as the window does: in the document."""
import json
import zipfile
from fractions import Fraction
from xml.etree import ElementTree

from programs import DATA, cli

SAMPLES = DATA / "clips"


def clips(path, *options):
    return [clip for clip in json.loads(cli("tracks", path, "--json", *options).stdout)["clips"] if "after" in clip]


def findings(path, *options):
    done = cli("lint", path, "--json", *options, status=None)
    found = json.loads(done.stdout)["findings"]
    assert done.returncode == any(finding["level"] == "error" for finding in found), done.stderr
    return found


def curves(clip):
    """{(the node's index, the channel's name): its keys}"""
    return {(track["node"], name): keys for track in clip["tracks"] for name, keys in track["curves"].items()}


def channel(path, target, name, index=0):
    """Its place, as curves() has it, and its keys."""
    clip = clips(path)[index]
    place = next((track["node"], name) for track in clip["tracks"] if track["target"] == target)
    return place, curves(clip).get(place)


def param(name, *keys):
    return f'<param name="{name}">' + "".join(
        f'<key time="{time}" segment="{way}" value="{value}"/>' for time, way, value in keys) + "</param>"


def insert_layer(shot, xml):
    """Its ids can go up to 99."""
    with zipfile.ZipFile(shot) as saved:
        entries = {name: saved.read(name) for name in saved.namelist()}
    root = ElementTree.fromstring(entries["document.xml"])
    root.set("last-id", "99")
    root.insert(0, ElementTree.fromstring(xml))
    with zipfile.ZipFile(shot, "w") as saved:
        for name, data in (entries | {"document.xml": ElementTree.tostring(root)}).items():
            saved.writestr(name, data)


def numbers(values):
    return " ".join(map(repr, values))


def write_key(parent, key, time, rate):
    node = ElementTree.SubElement(parent, "key", time=time, value=numbers(key["value"]),
                                  segment=key.get("way", "linear"))
    if node.get("segment") not in ("default", "hold", "linear", "bezier"):
        node.attrib.update(segment="easing", easing=key["way"])
    if key.get("arguments"):
        node.set("argument", numbers(key["arguments"]))
    for side in {"in", "out"} & set(key):
        node.set(side, numbers(number for frames, value in key[side] for number in (float(frames / rate), value)))
    for name in {"cycle", "starts-run", "handles"} & set(key):
        node.set(name, str(key[name]))


def edit(source, target, index, channels=None, markers=None, last_frame=None):
    """Saves source as the document target, with changes to one clip.

    channels is as curves() gives, with [] for no keys. markers is [(frame, text)], in place of all the clip's own.
    Frames are the file's. For a format whose clips end at their last key, give last_frame if that moves.
    """
    cli("convert", source, target)
    clip = clips(target)[index]
    rate = Fraction(*clip["fps"])

    def time(frame):
        return str(Fraction(round((frame - clip["first_number"]) * 10 ** 6), 10 ** 6) / rate)
    with zipfile.ZipFile(target) as saved:
        entries = {entry: saved.read(entry) for entry in saved.infolist()}
    entry = next(entry for entry in entries if entry.filename == "document.xml")
    root = ElementTree.fromstring(entries[entry])
    library = root.find(".//clips")
    element = library.find(f"clip[@index='{index}']")
    if element is None:
        element = ElementTree.SubElement(library, "clip", index=str(index))
    last = clip["first_frame"] + clip["seconds"] * rate if last_frame is None else last_frame
    element.attrib.update(start=time(clip["first_frame"]), end=time(last + 1))
    for marker in element.findall("marker"):
        element.remove(marker)
    if markers is None:
        markers = [(clip["first_frame"] + marker["seconds"] * rate, marker["name"]) for marker in clip["markers"]]
    for at in dict.fromkeys(time(frame) for frame, _ in markers):
        name = " | ".join(text for frame, text in markers if time(frame) == at)
        ElementTree.SubElement(element, "marker", time=at, name=name)
    for (node, name), keys in (channels or {}).items():
        param = ElementTree.SubElement(ElementTree.SubElement(element, "node", index=str(node)), "param", name=name)
        for key in keys:
            write_key(param, key, time(key["frame"]), rate)
    entries[entry] = ElementTree.tostring(root)
    with zipfile.ZipFile(target, "w") as saved:
        for each, data in entries.items():
            saved.writestr(each, data)
    return target
