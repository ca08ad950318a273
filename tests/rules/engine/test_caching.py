import pytest

from rules.engine.caching import bounded_cache


@pytest.mark.parametrize(("length", "kept"), [(1, 10), (50, 2)])
def test_it_holds_many_small_results_or_a_few_large_ones(length, kept):
    made = []

    @bounded_cache(entries=10, total=100, size=lambda found, _number: len(found))
    def row(number):
        made.append(number)
        return [number] * length

    for number in [*range(kept), *range(kept)]:
        assert row(number) == [number] * length
    assert made == [*range(kept)]
    for number in (kept, kept, 0):
        row(number)
    assert made[kept:] == [kept, 0]
