"""Pictures as phones and cameras save them."""

import struct
import zlib

import cv2
import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageOps, features

from farkle_pi import PictureError
from farkle_pi.vision import pictures as opening
from farkle_pi.vision.reader import MOST_DICE

FACES = [1, 2, 3, 3, 5, 6]
pillow_heif.register_heif_opener()
if "avif" not in features.get_supported():
    import pillow_avif  # noqa: F401


def turned(image, path):
    exif = Image.Exif()
    exif[0x0112] = 6
    image.transpose(Image.Transpose.ROTATE_90).save(path, exif=exif.tobytes())


def with_a_hidden_copy(image, path):
    """Beside the throw lies another, which is wholly transparent."""
    both = Image.new("RGBA", (2 * image.width, image.height))
    both.paste(image, (0, 0))
    both.paste(Image.merge("RGBA", (*image.split(), Image.new("L", image.size))), (image.width, 0))
    both.save(path)


SAVED_AS = {
    "turned.JPG": turned,
    "turned.webp": turned,
    "turned.HEIC": turned,
    "turned.png": turned,
    "plain.avif": lambda image, path: image.save(path, speed=10),
    "progressive.jpg": lambda image, path: image.save(path, progressive=True),
    "cmyk.jpg": lambda image, path: image.convert("CMYK").save(path),
    "grey.png": lambda image, path: image.convert("L").save(path),
    "palette.png": lambda image, path: image.quantize().save(path),
    "grey 16.png": lambda image, path: cv2.imwrite(str(path), np.uint16(image.convert("L")) * 257),
    "colour 16.png": lambda image, path: cv2.imwrite(str(path), np.uint16(image)[..., ::-1] * 257),
    "transparent.png": with_a_hidden_copy,
    "plain.bmp": Image.Image.save,
    "dés à Zoë.jpg": lambda image, path: image.save(path, "PNG"),
    "really a picture.mp4": lambda image, path: image.save(path, "JPEG"),
}


@pytest.mark.parametrize("name", SAVED_AS)
def test_each_reads_like_the_clean_file_and_is_an_error_cut_short(
    name, pictures, tmp_path, farkle_pi, reader
):
    SAVED_AS[name](Image.open(pictures / "01.jpg"), path := tmp_path / name)
    (line,), clean = farkle_pi("read", path, "--json").lines, reader.read(pictures / "01.jpg")
    assert (line["faces"], line["sure"]) == (FACES, True)
    assert (
        np.hypot(line["dice"][0]["x"] - clean.dice[0].x, line["dice"][0]["y"] - clean.dice[0].y) < 4
    )
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 3 // 4])
    ran = farkle_pi("read", path, "--json")
    assert (ran.status, list(ran.lines[0])) == (1, ["file", "error"])


@pytest.mark.parametrize("name", ["large.jpg", "large.png", "large.webp"])
def test_a_large_picture_is_read_small_and_answered_in_its_own_pixels(
    name, pictures, tmp_path, reader, monkeypatch
):
    clean, image = reader.read(pictures / "01.jpg"), Image.open(pictures / "01.jpg")
    turned(image.resize((4 * image.width, 4 * image.height)), tmp_path / name)
    monkeypatch.setattr(opening.open_shrunk, "__defaults__", ("", 400_000, opening.MOST_BYTES))
    assert opening.open_shrunk(tmp_path / name)[0].shape == (image.height, image.width, 3)
    reading = reader.read(tmp_path / name)
    assert reading.faces == FACES
    assert reading.dice[0].x == pytest.approx(4 * clean.dice[0].x, abs=8)


@pytest.mark.parametrize(
    ("size", "why"),
    [
        ((11_000, 11_000), "more than 120 megapixels"),
        ((60_000, 60_000), "more than 120 megapixels"),
        ((10_000, 10_000), "too much memory in this kind of PNG"),
        ((1_000_000, 5), "65,535 pixels at most"),
    ],
)
def test_too_many_pixels_are_refused_from_the_header(size, why, tmp_path, farkle_pi):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = chunk(b"IHDR" + struct.pack(">IIBBBBB", *size, 8, 2, 0, 0, 0))
    (tmp_path / "vast.png").write_bytes(b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT"))
    assert why in farkle_pi("read", tmp_path / "vast.png").err


def test_play_takes_a_phones_48_megapixels_unless_they_are_progressive(tmp_path):
    for progressive in (False, True):
        Image.new("RGB", (8064, 6048)).save(
            tmp_path / f"{progressive}.jpg", progressive=progressive
        )
    limit = {"most_bytes": opening.MOST_BYTES_IN_PLAY}
    assert opening.open_shrunk(tmp_path / "False.jpg", **limit)[1] == 4
    with pytest.raises(PictureError, match=r"49 megapixels .* plain JPEG"):
        opening.open_shrunk(tmp_path / "True.jpg", **limit)


@pytest.mark.parametrize("orientation", range(1, 9))
def test_each_orientation_is_turned_as_pillow_turns_it(orientation):
    image = Image.fromarray(np.arange(18, dtype=np.uint8).reshape(2, 3, 3))
    image.getexif()[0x0112] = orientation
    upright = np.asarray(ImageOps.exif_transpose(image))
    assert np.array_equal(opening.open_picture(image), upright[..., ::-1])


@pytest.mark.parametrize(
    "taken",
    [
        {"IMG_9998": "19:00:01", "IMG_9999": "19:00:02", "IMG_0001": "19:00:03"},
        {"DSC09999": "19:00:01", "DSC00001": "19:00:02", "DSC00002": ""},
        {"IMG_9998": "", "IMG_9999": "19:00:02", "IMG_0001": "", "IMG_0002": "19:00:04"},
        {"IMG_9999": "", "IMG_0001": ""},
        {"IMG_9999": "19:00:00", "IMG_0001": "19:00:00", "IMG_0002": "19:00:00"},
        {"PXL_7": "19:00:01", "IMG_2": "19:00:02", "IMG_3": "", "PXL_8": "19:00:09"},
        {"0001": "", "0002": "  :  :  ", "9000": ""},
        {"1": "02:59:00 +02:00", "2": "02:01:00 +01:00"},
    ],
)
def test_a_folder_is_read_in_the_order_of_taking(tmp_path, taken):
    for name, when in taken.items():
        exif = Image.Exif()
        if when:
            exif[0x8769] = {0x9003: f"2026:10:25 {when[:8]}", 0x9011: when[9:]}
        Image.new("L", (8, 8)).save(tmp_path / f"{name}.jpg", exif=exif.tobytes())
    assert [path.stem for path in opening.files_in(tmp_path)] == list(taken)


def test_too_many_dice_are_refused(pictures, tmp_path, reader):
    cv2.imwrite(
        str(tmp_path / "crowd.jpg"), np.tile(cv2.imread(str(pictures / "01.jpg")), (4, 3, 1))
    )
    with pytest.raises(PictureError, match=f"more than {MOST_DICE} dice"):
        reader.read(tmp_path / "crowd.jpg")


def test_a_folder_is_read_in_natural_order_without_its_litter(tmp_path):
    for name in ("10.jpg", "2.JPG", "._2.JPG", ".DS_Store", "Thumbs.db", "1.png"):
        (tmp_path / name).touch()
    assert [path.name for path in opening.files_in(tmp_path)] == ["1.png", "2.JPG", "10.jpg"]


def test_a_picture_that_cannot_be_read_is_named_and_skipped(tmp_path, caplog):
    for name in ("1.jpg", "2.AVIF", "3.TIFF", "4.dng", "notes.txt"):
        (tmp_path / name).touch()
    assert [path.name for path in opening.files_in(tmp_path)] == ["1.jpg", "2.AVIF"]
    assert [record.args[0][-6:].strip("/") for record in caplog.records] == ["3.TIFF", "4.dng"]
