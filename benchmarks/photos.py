"""Synthetic photos of real pen strokes: paper, light, a table and a camera, all simulated."""

import io

import numpy as np
from PIL import Image
from scipy import ndimage

from benchmarks.handwriting import Strokes, resized
from knn_core.common import Array
from knn_core.ink.strokes import draw

SCENES = "plain pencil shadow ruled squared small table sheet chalk close-up".split()
WIDTH, HEIGHT = 960, 720


def photograph(strokes: Strokes, scene: str, rng: np.random.Generator) -> bytes:
    """A JPEG of the strokes in one of `SCENES`. With no strokes, of the empty scene."""
    y, x = np.mgrid[:HEIGHT, :WIDTH].astype(np.float32)
    y, x = y - HEIGHT / 2, x - WIDTH / 2

    def along(angle: float) -> Array:
        return np.asarray(x * np.cos(angle) + y * np.sin(angle))

    def patches(size: float) -> Array:
        coarse = rng.normal(size=(int(HEIGHT / size) + 2, int(WIDTH / size) + 2))
        image = Image.fromarray(coarse.astype(np.float32))
        return np.asarray(image.resize((WIDTH, HEIGHT), Image.Resampling.BICUBIC))

    faint = scene == "pencil" or rng.random() < 0.25
    darkness = rng.uniform(0.2, 0.4) if faint else rng.uniform(0.5, 0.85)
    pressure = 1 + (0.22 if faint else 0.08) * (patches(2) + 0.7 * patches(30))
    written = _ink(strokes, scene, rng)
    ink = np.clip(written * darkness * pressure, 0, 1)
    picture = rng.uniform(0.55, 0.95) * (1 - ink) * (1 + 0.012 * patches(3))

    if scene in ("ruled", "squared"):
        tilt, spacing, depth = rng.normal(0, 0.07), rng.uniform(45, 130), rng.uniform(0.1, 0.35)
        for angle in [np.pi / 2, 0.0][: 1 + (scene == "squared")]:
            across = along(angle + tilt) * (1 + 4e-5 * along(angle + tilt + np.pi / 2))
            across += 2e-5 * along(angle + tilt + np.pi / 2) ** 2 + rng.uniform(0, spacing)
            picture *= 1 - depth * np.exp(-(((across % spacing - spacing / 2) / 1.3) ** 2))
    wood = rng.uniform(0.15, 0.45) * (1 + 0.12 * patches(6) + 0.1 * patches(60))
    if scene == "table":
        picture = np.where(along(rng.uniform(0, 6.3)) > rng.uniform(290, 380), wood, picture)
    if scene == "sheet":
        tilt = rng.normal(0, 0.12)
        outside = (abs(along(tilt)) > 350) | (abs(along(tilt + np.pi / 2)) > 290)
        picture = np.where(outside, wood, picture)
    if scene == "chalk":
        picture = 0.2 + 0.015 * patches(50) + 0.8 * ink
    if scene == "shadow" or rng.random() < 0.3:
        edge = (along(rng.uniform(0, 6.3)) + 40 * patches(250)) / rng.uniform(8, 80)
        picture *= 1 - rng.uniform(0.1, 0.28) * (1 + np.tanh(edge))
    picture *= 1 + rng.uniform(0, 3e-4) * along(rng.uniform(0, 6.3)) - 4e-7 * (x * x + y * y)
    picture = ndimage.gaussian_filter(picture, rng.uniform(0.5, 1.3))
    picture += rng.normal(0, rng.uniform(0.004, 0.018), picture.shape)
    image = _grey_image(picture)
    if scene == "close-up" and (box := Image.fromarray(written).getbbox()):
        margin = int((box[3] - box[1]) * rng.uniform(0.02, 0.35))
        image = image.crop((box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin))
        image.thumbnail((side := 28 * 2 ** rng.uniform(0, 4), side))
    return _jpeg(image)


def photograph_page(strokes: Strokes, size: int, pen: float, rng: np.random.Generator) -> bytes:
    """A JPEG that the writing fills, `size` pixels long, in uneven light."""
    margin = size // 30
    strokes = [stroke + margin for stroke in resized(strokes, size - 2 * margin)]
    width, height = np.concatenate(strokes).max(axis=0).astype(int) + margin
    ink = draw(strokes, pen, (int(width), int(height)))
    light = np.linspace(0.9, rng.uniform(0.5, 0.9), width)
    picture = ndimage.gaussian_filter(light * (1 - rng.uniform(0.5, 0.8) * ink), 1)
    return _jpeg(_grey_image(picture + rng.normal(0, 0.01, picture.shape)))


def _grey_image(picture: Array) -> Image.Image:
    return Image.fromarray((picture.clip(0, 1) * 255).astype(np.uint8))


def _jpeg(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "JPEG", quality=80)
    return file.getvalue()


def _ink(strokes: Strokes, scene: str, rng: np.random.Generator) -> Array:
    if not strokes:
        return np.zeros((HEIGHT, WIDTH), dtype=bool)
    size = rng.uniform(40, 80) if scene == "small" else rng.uniform(110, 360)
    strokes = resized(strokes, size)
    corner = (WIDTH / 2, HEIGHT / 2) - np.concatenate(strokes).max(axis=0) / 2
    corner += rng.uniform(-40, 40, 2)
    pen = (
        rng.uniform(size / 40, size / 7) if scene == "close-up" else rng.uniform(2.5, 3 + size / 25)
    )
    return draw([stroke + corner for stroke in strokes], pen, (WIDTH, HEIGHT))
