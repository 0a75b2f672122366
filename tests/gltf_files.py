"""Making small glTF files, and taking written ones apart."""
import base64
import json
import struct

import numpy as np

TYPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
CODES = {"f4": 5126, "u1": 5121, "u2": 5123}


class Gltf(dict):
    def __init__(self, *nodes, **members):
        super().__init__(asset={"version": "2.0"}, nodes=list(nodes), accessors=[], bufferViews=[], **members)
        self.data = b""

    def accessor(self, rows, kind="f4"):
        array = np.array(rows, "<" + kind).reshape(len(rows), -1)
        self["bufferViews"].append({"buffer": 0, "byteOffset": len(self.data), "byteLength": array.nbytes})
        self["accessors"].append({"bufferView": len(self["bufferViews"]) - 1, "componentType": CODES[kind],
                                  "count": len(rows), "type": TYPES[array.shape[1]]})
        if kind == "f4" and np.isfinite(array).all():
            self["accessors"][-1].update(min=array.min(0).tolist(), max=array.max(0).tolist())
        self.data += array.tobytes() + bytes(-array.nbytes % 4)
        return len(self["accessors"]) - 1

    def clip(self, name, *channels):
        """Each channel is a node, a path, frames at 30 a second and values."""
        self.setdefault("animations", []).append({
            "name": name,
            "channels": [{"sampler": i, "target": {"node": c[0], "path": c[1]}} for i, c in enumerate(channels)],
            "samplers": [{"input": self.accessor([frame / 30 for frame in frames]), "output": self.accessor(values)}
                         for _, _, frames, values in channels]})
        return self

    def save(self, path, uri=None):
        path.parent.mkdir(parents=True, exist_ok=True)
        self["buffers"] = [{"byteLength": len(self.data)}]
        if path.suffix == ".gltf":
            digits = base64.b64encode(self.data).decode()
            self["buffers"][0]["uri"] = uri or "data:application/gltf-buffer;base64," + digits
            path.write_text(json.dumps(self, indent=1))
            return path
        text = json.dumps(self).encode()
        text += b" " * (-len(text) % 4)
        body = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self.data), b"BIN") + self.data
        path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body)
        return path


def take_apart(path):
    """Its JSON and its buffers."""
    data, binary = path.read_bytes(), None
    if data.startswith(b"glTF"):
        total, length = struct.unpack_from("<II", data, 8)
        assert total == len(data) and total % 4 == 0 and length % 4 == 0
        data, binary = data[20:20 + length], data[28 + length:]
    root = json.loads(data)
    return root, [binary if "uri" not in buffer else base64.b64decode(buffer["uri"].split(",")[1])
                  if buffer["uri"].startswith("data:") else (path.parent / buffer["uri"]).read_bytes()
                  for buffer in root["buffers"]]


def assert_valid(path, first_new=0):
    """What the specification asks of the samplers whose accessors are new."""
    root, buffers = take_apart(path)

    def read(index):
        accessor = root["accessors"][index]
        view = root["bufferViews"][accessor["bufferView"]]
        width = next(width for width, name in TYPES.items() if name == accessor["type"])
        start = view["byteOffset"] + accessor["byteOffset"]
        assert start % 4 == 0 and accessor["byteOffset"] + 4 * width * accessor["count"] <= view["byteLength"]
        assert view["byteOffset"] + view["byteLength"] <= root["buffers"][view["buffer"]]["byteLength"]
        return np.frombuffer(buffers[view["buffer"]], "<f4", width * accessor["count"], start).reshape(-1, width)
    assert root.get("animations") != []
    for animation in root.get("animations", []):
        targets = [tuple(channel["target"].items()) for channel in animation["channels"]]
        assert targets and len(set(targets)) == len(targets)
        for channel in animation["channels"]:
            sampler = animation["samplers"][channel["sampler"]]
            if sampler["input"] < first_new:
                continue
            times, values = read(sampler["input"])[:, 0], read(sampler["output"])
            accessor = root["accessors"][sampler["input"]]
            assert times[0] >= 0 and (np.diff(times) > 0).all() and np.isfinite(values).all()
            assert accessor["min"] + accessor["max"] == [float(times[0]), float(times[-1])]
            values = values[1::3] if sampler.get("interpolation") == "CUBICSPLINE" else values
            assert len(values) == len(times) or channel["target"]["path"] == "weights"
            if channel["target"]["path"] == "rotation":
                assert np.allclose(np.linalg.norm(values, axis=1), 1, atol=1e-4)
