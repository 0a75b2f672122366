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
