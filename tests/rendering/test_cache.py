from PIL import Image

from rendering.cache import Cache


def counting(cache):
    drawn = []

    @cache
    def square(shade, side=100):
        drawn.append(shade)
        return Image.new("L", (side, side), shade)

    return square, drawn


def test_a_piece_is_drawn_once_for_each_set_of_arguments():
    square, drawn = counting(Cache(100_000))
    assert square(1) is square(1)
    assert square(1, side=5).width == 5
    assert drawn == [1, 1]


def test_a_full_cache_keeps_what_is_in_use_and_drops_the_rest():
    cache = Cache(100_000)
    square, drawn = counting(cache)
    for shade in range(1, 200):
        square(0)
        square(shade)
        assert 0 < cache.size <= 100_000
    square(1)
    assert (drawn.count(0), drawn.count(1)) == (1, 2)


def test_a_piece_larger_than_the_budget_is_still_drawn():
    cache = Cache(1000)
    square, _ = counting(cache)
    assert square(7).getpixel((0, 0)) == 7
    assert cache.size == 0
