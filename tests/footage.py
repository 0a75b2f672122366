"""Videos and sequences whose pictures say which they are, and documents that link them."""
import subprocess
import xml.etree.ElementTree as ElementTree
import zipfile

import numpy as np
from PIL import Image
from programs import cli

BITS = 10
TEAL, ORANGE = (20, 160, 150), (240, 130, 40)
H264 = "-c:v libx264 -preset veryfast -crf 10 -g 24 -bf 3 -pix_fmt yuv420p"


def card(number, width=160, height=96):
    """The number in binary across the top half, over a teal and an orange patch."""
    pixels = np.empty((height, width, 3), np.uint8)
    for bit, columns in enumerate(np.array_split(np.arange(width), BITS)):
        pixels[:height // 2, columns] = 235 if number >> bit & 1 else 20
    pixels[height // 2:, :width // 2] = TEAL
    pixels[height // 2:, width // 2:] = ORANGE
    return pixels


def read_card(pixels):
    """None where there is nothing."""
    height, width = pixels.shape[:2]
    if pixels.shape[2] == 4 and pixels[height // 4, width // 2, 3] == 0:
        return None
    return sum(1 << bit for bit in range(BITS) if pixels[height // 4, width * (2 * bit + 1) // (2 * BITS), 1] > 128)


def colour_error(pixels):
    height, width = pixels.shape[:2]
    return np.abs(pixels[height * 3 // 4, [width // 4, width * 3 // 4], :3] - [TEAL, ORANGE]).max()


def ffmpeg(*arguments, **options):
    words = [word for part in arguments for word in (part.split() if isinstance(part, str) else [f"file:{part}"])]
    return subprocess.run(["ffmpeg", "-v", "error", "-y", *words], check=True, stdout=subprocess.PIPE, **options).stdout


def film(path, pictures, rate=24, options=H264):
    """pictures is a count of cards, or a list of RGB or RGBA arrays."""
    pictures = [card(number) for number in range(pictures)] if isinstance(pictures, int) else pictures
    height, width, channels = pictures[0].shape
    layout = "rgb24" if channels == 3 else "rgba"
    ffmpeg(f"-f rawvideo -pix_fmt {layout} -s {width}x{height} -framerate {rate} -i - {options}", path,
           input=b"".join(picture.tobytes() for picture in pictures))
    return path


def write_cards(folder, names):
    """names maps each card's number to its file's name."""
    folder.mkdir(parents=True, exist_ok=True)
    for number, name in names.items():
        Image.fromarray(card(number)).save(folder / name)
    return folder


def link(media, path, *options, **params):
    """Saves the media as a document, in which its strip has those parameters."""
    cli("convert", media, path, *options)
    with zipfile.ZipFile(path) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    root = ElementTree.fromstring(entries["document.xml"])
    layer = root.find("layer[link]")
    for name, value in params.items():
        name = name.rstrip("_")
        for old in layer.findall(f"param[@name='{name}']"):
            layer.remove(old)
        ElementTree.SubElement(layer, "param", name=name, value=str(value))
    entries["document.xml"] = ElementTree.tostring(root)
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in entries.items():
            archive.writestr(name, data)
    return path
