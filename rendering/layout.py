"""Where things lie on the board's picture, in pixels. Points are numbered for the player who sits at the bottom."""

WIDTH, HEIGHT = 1200, 900
MARGIN = 12
PLATE = 76  # the strip above and below the board that holds a player's name
BAND = 50  # the strip of frame that holds the point numbers
COLUMN, REACH = 84, 280  # the room that one point has
BAR = 20
CHECKER = 70

FIELD_LEFT = MARGIN + 20
FIELD_RIGHT = FIELD_LEFT + 12 * COLUMN + BAR
FIELD_TOP, FIELD_BOTTOM = PLATE + BAND, HEIGHT - PLATE - BAND
MIDDLE_X, MIDDLE_Y = (FIELD_LEFT + FIELD_RIGHT) // 2, HEIGHT // 2
TRAY = 88
TRAY_LEFT = FIELD_RIGHT + 20


def is_far(point: int) -> bool:
    """In the top row."""
    return point > 12


def point_left(point: int) -> int:
    column = point - 13 if is_far(point) else 12 - point
    return FIELD_LEFT + column * COLUMN + BAR * (column >= 6)


def point_at(x: float, far: bool) -> int:
    column = int(x - FIELD_LEFT - BAR * (x > MIDDLE_X)) // COLUMN
    return 13 + column if far else 12 - column


def row_top(far: bool) -> int:
    return FIELD_TOP if far else FIELD_BOTTOM - REACH


def from_edge(distance: float, far: bool) -> float:
    """The height, within a row, that lies this far from the frame."""
    return distance if far else REACH - distance
