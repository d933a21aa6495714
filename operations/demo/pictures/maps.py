from math import sin

from operations.demo.pictures.canvas import Canvas, Point

WIDTH, HEIGHT = 900, 600


def gorge() -> bytes:
    """A surveyor's sheet, in ink."""
    canvas, ink, red = Canvas(WIDTH, HEIGHT, "#f1e4c6"), "#4a3523", "#9a3412"
    for step in range(1, 5):
        canvas.line(_bank(330 - step * step * 6), "#b79d6f88", 1.5)
        canvas.line(_bank(500 + step * step * 6), "#b79d6f88", 1.5)
    canvas.shape(_bank(330) + _bank(500)[::-1], "#b5c8c2")
    canvas.line(_bank(330), ink)
    canvas.line(_bank(500), ink)
    for x in range(30, 780, 14):
        canvas.line([(x, 286), (x, 314)], "#a48a60", 3)
    canvas.box(270, 268, 560, 332, "#d9c49a", ink)
    for x in range(270, 560, 58):
        canvas.line([(x, 268), (x + 58, 332), (x + 58, 268), (x, 332)], "#4a352377", 1.5)
    for y in (293, 307):
        canvas.line([(30, y), (790, y)], ink)
    canvas.box(590, 196, 660, 256, "#c98f62", ink)
    canvas.line([(590, 226), (660, 226)], ink)
    for x in (600, 654):
        canvas.box(x, 350, x + 44, 378, "#7d6a55", ink)
    canvas.blob([(770, 230), (850, 190), (880, 300), (850, 410), (770, 370)], "#bda679")
    canvas.oval(800, 300, 24, 34, ink)
    canvas.label(150, 258, "A Valdemora", ink)
    canvas.label(625, 172, "Garita", ink)
    canvas.label(650, 404, "Vagonetas", ink)
    canvas.label(800, 440, "Bocamina", red)
    canvas.label(412, 470, "Río Negro", "#2f4f4c")
    canvas.label(190, 66, "El puente de hierro", ink, 32)
    _finish(canvas, ink)
    return canvas.webp()


def warehouse() -> bytes:
    """A blueprint."""
    canvas, chalk, red = Canvas(WIDTH, HEIGHT, "#1f1a33"), "#e4dcf0", "#ff9db0"
    for at in range(0, WIDTH, 30):
        canvas.line([(at, 0), (at, HEIGHT)], "#ffffff10", 1)
        canvas.line([(0, at), (WIDTH, at)], "#ffffff10", 1)
    canvas.box(16, 480, 884, 584, "#1b3150")
    canvas.line([(16, 480), (884, 480)], chalk)
    canvas.line([(120, 250), (120, 120), (780, 120), (780, 430), (640, 430)], chalk, 6)
    canvas.line([(550, 430), (120, 430), (120, 330)], chalk, 6)
    canvas.line([(120, 330), (66, 280)], chalk)
    canvas.line([(620, 120), (620, 240), (720, 240)], chalk, 4)
    for x in (200, 256, 312, 368):
        canvas.box(x, 146, x + 44, 190, "#4a3d66", chalk)
        canvas.box(x, 364, x + 44, 408, "#4a3d66", chalk)
    canvas.glow(500, 290, 260, 200, "#d6305c", 0.7)
    canvas.shape([(450, 278), (524, 266), (556, 278), (556, 302), (524, 314), (450, 302)], red)
    canvas.shape([(540, 504), (680, 504), (724, 526), (680, 548), (540, 548)], "#8d86ad")
    canvas.label(68, 358, "Portón", chalk, 24)
    canvas.label(306, 216, "Cajas", chalk)
    canvas.label(700, 180, "Oficina", chalk)
    canvas.label(503, 342, "El arcón", red)
    canvas.label(476, 526, "Lancha", chalk)
    canvas.label(220, 532, "Dársena", "#a9c3e8")
    canvas.label(140, 66, "Almacén 14", chalk, 32)
    _finish(canvas, chalk)
    return canvas.webp()


def _bank(x: int) -> list[Point]:
    return [(x + 22 * sin(y / 80) + 6 * sin(y / 27), y) for y in range(100, HEIGHT - 10, 8)]


def _finish(canvas: Canvas, colour: str) -> None:
    """The frame, and an arrow to the north."""
    canvas.box(14, 14, WIDTH - 14, HEIGHT - 14, "#00000000", colour)
    canvas.shape([(840, 62), (852, 104), (840, 94), (828, 104)], colour)
    canvas.label(840, 44, "N", colour, 22)
