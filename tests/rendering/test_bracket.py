import pytest

from rendering.themes import THEMES
from rendering.tournaments.bracket import (
    Box,
    Slot,
    bracket_page_count,
    current_bracket_page,
    render_bracket,
)
from rendering.tournaments.page import WIDTH
from tests.rendering.helpers import Wordy, count_changed, count_colour, decode

ANNA, BORIS = Slot("Anna", 1), Slot("Boris", 2)


def bracket(names, *, rounds_played=7):
    """A seeded bracket in which the better seed wins 5–3."""
    seeds = [1]
    while len(seeds) < len(names):
        seeds = [seed for old in seeds for seed in (old, 2 * len(seeds) + 1 - old)]
    slots = [Slot(names[seed - 1], seed) if seed <= len(names) else None for seed in seeds]
    rounds = []
    while len(slots) > 1:
        boxes = []
        for pair in zip(slots[::2], slots[1::2], strict=True):
            if not rounds and not all(pair):
                boxes.append(Box(pair, winner=0, is_over=True, is_walkover=True))
            elif len(rounds) < rounds_played:
                boxes.append(Box(pair, (5, 3), winner=0, is_over=True))
            else:
                boxes.append(Box(pair))
        rounds.append(boxes)
        slots = [box.slots[0] if box.is_over else None for box in boxes]
    return rounds


def numbered(count):
    return [f"P{number:03}" for number in range(1, count + 1)]


def pages(rounds, **options):
    count = bracket_page_count(rounds)
    return [render_bracket(rounds, page, title="Cup", **options) for page in range(count)]


@pytest.mark.parametrize(
    ("players", "count"), [(2, 1), (3, 1), (8, 1), (13, 2), (20, 3), (64, 6), (128, 11)]
)
def test_the_pages_tell_every_match_once_and_end_with_the_champion(players, count):
    names = numbered(players)
    alts = [page.alt for page in pages(bracket(names))]
    assert len(alts) == count
    assert all(name in "".join(alts) for name in names)
    assert "".join(alts).count(" beat ") == players - 1
    assert ["Champion: P001" in alt for alt in alts] == [False] * (count - 1) + [True]


def test_the_last_three_rounds_have_names():
    first, *_, last = pages(bracket(numbered(32)))
    assert all(label in first.alt for label in ("Page 1 of 3", "Round 1.", "Round 2."))
    assert all(label in last.alt for label in ("Quarter-finals.", "Semi-finals.", "Final."))


def test_each_state_of_a_match_looks_and_reads_differently():
    both, over = (ANNA, BORIS), {"is_over": True, "is_walkover": True}
    states = {
        "Anna (1) – Boris (2).": Box(both),
        "Anna (1) awaits an opponent.": Box((ANNA, None)),
        "Anna (1) – Boris (2), 1–2, Playing.": Box(both, (1, 2), is_playing=True),
        "Anna (1) beat Boris (2), 5–2.": Box(both, (5, 2), 0, is_over=True),
        "Boris (2) beat Anna (1), 5–2.": Box(both, (2, 5), 1, is_over=True),
        "Boris (2) beat Anna (1), 1–2, Cut short.": Box(both, (2, 1), 1, is_over=True),
        "Anna (1) beat Boris (2), Walkover.": Box(both, winner=0, **over),
        "Anna (1) – Boris (2), Both forfeited.": Box(both, **over),
        "Boris (2), Bye.": Box((None, BORIS), winner=1, **over),
        "Anna (1), Forfeited.": Box((ANNA, None), **over),
        "No match.": Box((None, None), **over),
    }
    pictures = []
    for text, box in states.items():
        (page,) = pages([[box, Box((None, None))], [Box((None, None))]])
        assert page.alt == f"Cup. Knockout. Semi-finals. {text}"
        picture = decode(page.png)
        assert all(count_changed(picture, other) > 200 for other in pictures)
        pictures.append(picture)


@pytest.mark.parametrize("theme", THEMES)
def test_only_a_won_final_has_a_champions_banner(theme):
    finals = [Box((ANNA, BORIS), (5, 0), 0, is_over=True), Box((ANNA, BORIS), is_over=True)]
    won, forfeited = (
        count_colour(decode(pages([[final]], theme=theme)[0].png), THEMES[theme].accent)
        for final in finals
    )
    assert won > 40_000 > 10 * forfeited


@pytest.mark.parametrize(("rounds_played", "page"), [(0, 0), (1, 0), (2, 8), (4, 10), (7, 10)])
def test_the_current_page_follows_the_rounds(rounds_played, page):
    assert current_bracket_page(bracket(numbered(128), rounds_played=rounds_played)) == page


def test_the_current_page_is_that_of_a_match_which_holds_the_others_up():
    rounds = bracket(numbered(64), rounds_played=2)
    rounds[1][9] = Box(rounds[1][9].slots, (0, 1), is_playing=True)
    assert current_bracket_page(rounds) == 2


def test_long_names_are_cut_so_that_the_alt_text_keeps_every_match():
    names = [name.ljust(32, "W") for name in numbered(16)]
    page = render_bracket(bracket(names), 0, title="W" * 100, words=Wordy())
    assert len(page.alt) <= 1024
    assert page.alt.count("5–3") == 12
    picture = decode(page.png)
    assert len(picture.crop((WIDTH - 12, 0, WIDTH, picture.height)).getcolors()) == 1


def test_a_name_that_the_font_lacks_is_still_in_the_alt_text():
    unknown, plain = (pages(bracket([name, "Boris"]))[0] for name in ("山田", "Player"))
    assert unknown.png == plain.png
    assert "Champion: 山田" in unknown.alt
