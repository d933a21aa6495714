"""A banner shows only a strip across the middle, and a phone only its centre, so that is where the subject goes."""

from math import sin

from operations.demo.pictures.canvas import Canvas, Point

WIDTH, HEIGHT = 1600, 560


def iron_bridge() -> bytes:
    canvas, iron = Canvas(WIDTH, HEIGHT, "#f7b267"), "#21120f"
    canvas.fade(0, 150, "#4a3566", "#c8605c")
    canvas.fade(150, 300, "#c8605c", "#ffc978")
    canvas.glow(760, 230, 900, 520, "#ffe9b0")
    canvas.shape(_ridge(225, 42, phase=1), "#b8645a")
    canvas.shape(_ridge(280, 34, phase=4), "#80434a")
    canvas.shape(_ridge(375, 30, phase=8), "#522c3a")
    canvas.glow(760, 440, 1300, 260, "#f6cfae", 0.9)
    canvas.shape([(0, 250), (170, 268), (330, 296), (500, 300), (540, 380), (585, 440), (620, 560), (0, 560)], iron)
    canvas.shape([(1600, 190), (1400, 246), (1260, 296), (980, 300), (950, 400), (890, 560), (1600, 560)], iron)
    _truss(canvas, iron)
    _headframe(canvas, iron)
    canvas.shape([(995, 300), (995, 262), (987, 262), (1018, 238), (1049, 262), (1041, 262), (1041, 300)], iron)
    canvas.glow(1018, 276, 130, 130, "#ffc45e")
    canvas.box(1011, 268, 1025, 285, "#fff0b8")
    return canvas.webp()


def harbour() -> bytes:
    canvas, night = Canvas(WIDTH, HEIGHT, "#120a1c"), "#0f0916"
    canvas.fade(0, 310, "#241a4a", "#c23a62")
    canvas.fade(310, HEIGHT, "#5e1a44", "#120a1c")
    canvas.glow(900, 205, 700, 560, "#ff9d9d", 0.8)
    canvas.oval(900, 205, 78, 78, "#ffe3d6")
    for row in range(16):
        y, x, half = 322 + row * 13, 900 + 22 * sin(row * 2.3), 78 - row * 3 + 18 * sin(row * 4.1)
        canvas.oval(x, y, half, 2, f"#ffb9b0{200 - row * 11:02x}")
    _old_town(canvas, night)
    for x in (1010, 1230, 1440):
        _crane(canvas, x, night)
    canvas.box(960, 300, WIDTH, 322, night)
    return canvas.webp()


def _ridge(level: int, height: int, *, phase: int) -> list[Point]:
    points: list[Point] = [(WIDTH, HEIGHT), (0, HEIGHT)]
    for x in range(0, WIDTH + 1, 20):
        rise = sin(x / 170 + phase) + sin(x / 67 + phase * 2) / 2.5 + sin(x / 23 + phase) / 9
        points.append((x, level - height * rise))
    return points


def _truss(canvas: Canvas, colour: str) -> None:
    canvas.line([(480, 302), (1000, 302)], colour, 10)
    canvas.line([(500, 300), (540, 246), (940, 246), (980, 300)], colour, 6)
    for x in range(540, 940, 50):
        canvas.line([(x, 246), (x, 300), (x + 50, 246), (x + 50, 300), (x, 246)], colour, 2.5)


def _headframe(canvas: Canvas, colour: str) -> None:
    canvas.line([(1100, 300), (1118, 170), (1148, 170), (1160, 300)], colour, 6)
    canvas.line([(1140, 172), (1240, 300)], colour, 6)
    canvas.line([(1118, 170), (1152, 214), (1106, 256), (1160, 298)], colour, 3)
    canvas.oval(1133, 156, 23, 23, colour)
    canvas.oval(1133, 156, 18, 18, "#d0705f")
    for across, down in ((20, 0), (0, 20), (14, 14), (14, -14)):
        canvas.line([(1133 - across, 156 - down), (1133 + across, 156 + down)], colour)


def _old_town(canvas: Canvas, colour: str) -> None:
    for house, x in enumerate(range(0, 780, 39)):
        roof = 272 + 16 * sin(house * 2.7)
        canvas.box(x, roof, x + 40, 322, colour)
        if house % 3 == 1:
            canvas.box(x + 14, roof + 14, x + 20, roof + 24, "#ffcf87")
    canvas.box(590, 236, 730, 300, colour)
    canvas.oval(660, 232, 34, 38, colour)
    canvas.line([(660, 200), (660, 174)], colour, 4)
    for x in (586, 734):
        canvas.box(x - 15, 190, x + 15, 300, colour)
        canvas.oval(x, 190, 13, 20, colour)
        canvas.line([(x, 172), (x, 158)], colour)
        canvas.box(x - 4, 200, x + 4, 220, "#96305a")


def _crane(canvas: Canvas, x: int, colour: str) -> None:
    canvas.line([(x - 26, 302), (x - 10, 226), (x + 10, 226), (x + 26, 302)], colour, 6)
    canvas.line([(x - 20, 272), (x + 20, 272)], colour, 4)
    canvas.box(x - 18, 206, x + 30, 230, colour)
    canvas.line([(x - 10, 214), (x - 112, 140)], colour, 6)
    canvas.line([(x + 26, 208), (x + 10, 166), (x - 112, 140), (x - 112, 216)], colour)
    canvas.box(x - 126, 216, x - 98, 234, colour)
