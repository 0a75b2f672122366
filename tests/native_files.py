"""Making .pegbar files from their XML alone. Their drawings are flat colours, which need no tiles."""
import zipfile


def write_zip(path, entries):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in entries.items():
            archive.writestr(name, data)
    return path


def write_document(path, xml):
    return write_zip(path, {"mimetype": "application/x-pegbar", "tiles/index": "", "tiles/placements": "",
                            "document.xml": xml})


def write_native(path, body="", frames=1, width=8, height=8):
    return write_document(path, f'<pegbar version="7" width="{width}" height="{height}" rate="24" start="0" '
                                f'end="{frames}/24" last-id="1050000000">{body}</pegbar>')


def paint(number, name="cel", frames=(0,), faded=()):
    """A layer with a drawing on each of the frames, and an opacity key on each of the others."""
    first = number * 100000
    drawings = "".join(f'<drawing id="{first + 1 + i}" name="{i + 1}" default-pixel="{i % 4096} 0 0 4096"/>'
                       for i in range(len(frames)))
    keys = "".join(f'<key time="{frame}/24" drawing="{first + 1 + i}"/>' for i, frame in enumerate(frames))
    fades = "".join(f'<key time="{frame}/24" segment="linear" value="{10 + i % 90}"/>' for i, frame in enumerate(faded))
    return (f'<layer kind="paint" id="{first}" name="{name}"><param name="opacity" value="100">{fades}</param>'
            f'<sheet animated="1">{drawings}{keys}</sheet></layer>')
