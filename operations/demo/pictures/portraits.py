"""Flat busts, which still read as faces at the size of a byline."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from operations.demo.pictures.canvas import Canvas, Point

SIDE = 320
DARK = "#1d1518"


@dataclass
class Portrait:
    backdrop: str
    skin: str
    hair: str
    coat: str
    # Drawn over the face, in this order.
    features: Sequence["Feature"]
    long_hair: bool = False

    def webp(self) -> bytes:
        canvas = Canvas(SIDE, SIDE, self.backdrop)
        canvas.glow(130, 130, 440, 440, "#fff3dc", 0.55)
        if self.long_hair:
            canvas.blob([(160, 34), (244, 70), (240, 180), (254, 262), (66, 262), (80, 180), (76, 70)], self.hair)
        self._shoulders(canvas)
        self._face(canvas)
        for feature in self.features:
            feature(canvas, self)
        return canvas.webp()

    def _shoulders(self, canvas: Canvas) -> None:
        canvas.blob([(160, 226), (280, 258), (310, 400), (10, 400), (40, 258)], self.coat)
        canvas.shape([(126, 236), (194, 236), (160, 320)], "#eadfce")
        for colour in (self.skin, "#00000030"):
            canvas.shape([(137, 190), (183, 190), (185, 244), (160, 268), (135, 244)], colour)

    def _face(self, canvas: Canvas) -> None:
        for x in (104, 216):
            canvas.oval(x, 152, 9, 15, self.skin)
        canvas.blob([(160, 62), (220, 80), (218, 180), (182, 226), (138, 226), (102, 180), (100, 80)], self.skin)
        canvas.shape([(162, 146), (170, 176), (155, 179)], "#00000026")
        canvas.line([(146, 196), (160, 197), (175, 194)], "#7a3434", 3.5)
        for side in (-1, 1):
            canvas.oval(160 + side * 25, 147, 6, 4.5, DARK)
            canvas.line([(160 + side * 13, 135), (160 + side * 28, 130), (160 + side * 39, 133)], self.hair, 4.5)


Feature = Callable[[Canvas, Portrait], None]


def parted_hair(canvas: Canvas, portrait: Portrait) -> None:
    canvas.blob([(184, 50), (176, 96), (112, 118), (102, 164), (88, 110), (108, 54)], portrait.hair)
    canvas.blob([(160, 50), (220, 60), (230, 120), (217, 162), (208, 112), (168, 92)], portrait.hair)


def bun(canvas: Canvas, portrait: Portrait) -> None:
    canvas.oval(160, 48, 30, 24, portrait.hair)


def moustache(canvas: Canvas, portrait: Portrait) -> None:
    for side in (-1, 1):
        canvas.blob([(160 - side * 4, 176), (160 + side * 24, 178), (160 + side * 48, 200), (160, 194)], portrait.hair)


def beard(canvas: Canvas, portrait: Portrait) -> None:
    outline: list[Point] = [
        (102, 140),
        (122, 188),
        (160, 178),
        (198, 188),
        (218, 140),
        (216, 214),
        (160, 254),
        (104, 214),
    ]
    canvas.blob(outline, portrait.hair)
    canvas.line([(148, 199), (172, 199)], portrait.skin, 4)


def beret(canvas: Canvas, portrait: Portrait) -> None:
    canvas.blob([(78, 114), (96, 58), (200, 44), (256, 104), (206, 112), (150, 102)], DARK)
    canvas.line([(160, 56), (163, 42)], DARK, 5)


def peaked_cap(canvas: Canvas, portrait: Portrait) -> None:
    canvas.shape([(102, 110), (106, 50), (214, 50), (218, 110)], portrait.coat)
    canvas.box(103, 90, 217, 104, "#a3322c")
    canvas.oval(160, 112, 62, 12, DARK)
    canvas.oval(160, 72, 8, 9, "#e2b65a")


def hat(canvas: Canvas, portrait: Portrait) -> None:
    canvas.blob([(102, 130), (102, 36), (160, 46), (218, 36), (218, 130), (160, 104)], DARK)
    canvas.box(104, 86, 216, 100, portrait.coat)
    canvas.oval(160, 108, 96, 14, DARK)


def spectacles(canvas: Canvas, portrait: Portrait) -> None:
    canvas.line([(104, 142), (216, 142)], DARK, 3)
    for x in (135, 185):
        canvas.oval(x, 148, 19, 19, DARK)
        canvas.oval(x, 148, 15.5, 15.5, "#f3e2b0")
        canvas.oval(x, 148, 3, 4, "#8e1240")


def pointed_ears(canvas: Canvas, portrait: Portrait) -> None:
    for side in (-1, 1):
        canvas.shape([(160 + side * 52, 134), (160 + side * 84, 104), (160 + side * 60, 168)], portrait.skin)


def neckerchief(canvas: Canvas, portrait: Portrait) -> None:
    canvas.blob([(120, 226), (160, 246), (200, 226), (204, 258), (160, 302), (116, 258)], "#b3282d")
