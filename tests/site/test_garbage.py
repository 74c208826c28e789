"""Full collections are left to a chore, which puts them off while there is a crowd."""

from unittest.mock import Mock

import pytest

from freecell_site.serving import garbage


@pytest.mark.parametrize(
    ("connections", "young_runs", "first_at"),
    [(0, 9, 20), (0, 0, None), (1000, 9, 70), (15_000, 9, 770)],
)
def test_when_a_full_collection_is_due(monkeypatch, connections, young_runs, first_at):
    collector, clock = Mock(get_count=lambda: (0, 0, young_runs)), Mock(return_value=0)
    monkeypatch.setattr(garbage, "gc", collector)
    monkeypatch.setattr(garbage, "monotonic", clock)
    chore = garbage.take_over(range(connections))

    def has_collected_by(seconds):
        clock.return_value = seconds
        # It never waits, so it needs no loop.
        with pytest.raises(StopIteration):
            chore().send(None)
        return collector.collect.called

    assert next(filter(has_collected_by, range(0, 1000, 10)), None) == first_at
