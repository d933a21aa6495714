from io import BytesIO

import fontpkg
from PIL import Image, ImageDraw, ImageFont, ImageOps

Point = tuple[float, float]

# Pillow's shapes have jagged edges, so they are drawn larger and then reduced.
SCALE = 2


class Canvas:
    """Colours are in hexadecimal, with an opacity if they need one."""

    def __init__(self, width: int, height: int, colour: str) -> None:
        self.image = Image.new("RGB", (width * SCALE, height * SCALE), colour)
        self.pen = ImageDraw.Draw(self.image, "RGBA")

    def fade(self, top: int, bottom: int, start: str, end: str) -> None:
        """Fill a band from side to side with a vertical gradient."""
        band = ImageOps.colorize(Image.linear_gradient("L"), start, end)
        self.image.paste(band.resize((self.image.width, (bottom - top) * SCALE)), (0, top * SCALE))

    def glow(self, x: int, y: int, width: int, height: int, colour: str, strength: float = 1) -> None:
        # Pillow's radial gradient has reached 181 at the middle of each side.
        mask = Image.radial_gradient("L").point(lambda level: int(255 * strength * max(0, 1 - level / 181) ** 2))
        mask = mask.resize((width * SCALE, height * SCALE))
        self.image.paste(colour, ((x - width // 2) * SCALE, (y - height // 2) * SCALE), mask)

    def box(self, left: float, top: float, right: float, bottom: float, colour: str, edge: str | None = None) -> None:
        self.pen.rectangle(_scaled([(left, top), (right, bottom)]), colour, edge, 2 * SCALE)

    def oval(self, x: float, y: float, across: float, down: float, colour: str) -> None:
        self.pen.ellipse(_scaled([(x - across, y - down), (x + across, y + down)]), colour)

    def shape(self, points: list[Point], colour: str) -> None:
        self.pen.polygon(_scaled(points), colour)

    def blob(self, points: list[Point], colour: str) -> None:
        """A shape with its corners rounded off."""
        for _pass in range(3):
            points = _cut_corners(points)
        self.shape(points, colour)

    def line(self, points: list[Point], colour: str, width: float = 2) -> None:
        self.pen.line(_scaled(points), colour, int(width * SCALE), joint="curve")

    def label(self, x: float, y: float, text: str, colour: str, size: int = 26) -> None:
        font = ImageFont.truetype(fontpkg.path("Literata"), size * SCALE)
        self.pen.text((x * SCALE, y * SCALE), text, colour, font, anchor="mm")

    def webp(self) -> bytes:
        file = BytesIO()
        self.image.reduce(SCALE).save(file, "WEBP", quality=88)
        return file.getvalue()


def _scaled(points: list[Point]) -> list[Point]:
    return [(x * SCALE, y * SCALE) for x, y in points]


def _cut_corners(points: list[Point]) -> list[Point]:
    """One pass of Chaikin's smoothing."""
    cut = []
    for (x, y), (next_x, next_y) in zip(points, points[1:] + points[:1], strict=True):
        cut.append((0.75 * x + 0.25 * next_x, 0.75 * y + 0.25 * next_y))
        cut.append((0.25 * x + 0.75 * next_x, 0.25 * y + 0.75 * next_y))
    return cut
