"""OCA folders, XDTS sheets and OpenRaster files as other programs write them."""
import io
import json
import zipfile

from PIL import Image

RED, GREEN, BLUE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)
HEADING = "exchangeDigitalTimeSheet Save Data"


def picture(path, colour, size=(8, 6)):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGBA", size, colour).save(path)


def oca_frame(number, duration, file, name=None, **more):
    return {"name": name or file[-5:-4] or "_blank", "fileName": file, "frameNumber": number, "duration": duration,
            **more}


def oca_layer(name, *frames, **more):
    return {"name": name, "type": "paintlayer", "animated": True, "frames": list(frames), **more}


def write_oca(folder, *layers, name=None, **more):
    """Gives the JSON file."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / (name or folder.name)
    path.write_text(json.dumps({"ocaVersion": "1.2.0", "width": 8, "height": 6, "frameRate": 24, "startTime": 0,
                                "endTime": 6, "layers": list(layers), **more}, indent=1, ensure_ascii=False))
    return path


def write_xdts(path, columns, duration=6, fields=()):
    """columns is a list of (name, [(frame, value), ...]), bottom first."""
    tracks = [{"trackNo": number, "frames": [{"frame": frame, "data": [{"id": 0, "values": [value]}]}
                                             for frame, value in entries]}
              for number, (_, entries) in enumerate(columns)]
    table = {"duration": duration, "timeTableHeaders": [{"fieldId": 0, "names": [name for name, _ in columns]}],
             "fields": [{"fieldId": 0, "tracks": tracks[::-1]}, *fields]}
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(HEADING + "\n" + json.dumps({"version": 5, "timeTables": [table]}, indent=1))
    return path


def write_ora(path, stack, pictures):
    """pictures is {the entry's name: (colour, size)}."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "image/openraster")
        for name, (colour, size) in pictures.items():
            data = io.BytesIO()
            Image.new("RGBA", size, colour).save(data, "PNG")
            archive.writestr(name, data.getvalue())
        archive.writestr("stack.xml", f'<image w="8" h="6"><stack>{stack}</stack></image>')
    return path


def write_mouths(folder, *names):
    """An OCA whose layer "Mouth" has a drawing of each name, one to a frame, and a range of 24 frames."""
    for number in range(len(names)):
        picture(folder / f"{number}.png", (20 * number, 0, 0, 255))
    frames = [oca_frame(number, 1 if number + 1 < len(names) else 24, f"{number}.png", name)
              for number, name in enumerate(names)]
    return write_oca(folder, oca_layer("Mouth", *frames), endTime=24)
