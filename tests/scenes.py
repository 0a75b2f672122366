"""Writing .fmtion scenes for tests."""
import json

from clips import SAMPLES

SCENES = SAMPLES / "fmtion"


def shape(kind, name, x=0, y=0, fields=None, **properties):
    return {"id": name, "name": name, "type": kind, "x": x, "y": y, "properties": properties, **(fields or {})}


def track(target, name, *keys, **members):
    """Each key is (milliseconds, value), or has an easing as well."""
    return {"id": f"{target}-{name}", "objectId": target, "property": name, **members,
            "keyframes": [dict(zip(("time", "value", "easing"), key)) for key in keys]}


def scene(*objects, **members):
    """100 × 80, with five frames in a second."""
    return {"id": "s", "name": "Scene", "width": 100, "height": 80, "fps": 5, "duration": 1000, "objects": objects,
            **members}


def write(folder, *scenes, name="made.fmtion", **members):
    path = folder / name
    path.write_text(json.dumps({"canvas": scenes, **members}))
    return path
