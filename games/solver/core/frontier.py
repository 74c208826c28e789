"""Edges waiting to be taken, lowest estimate first: a linked list for each small range of them."""

from games.solver.core.compiling import Array, Record, fill, inlined, record_type

_BUCKETS = 2048
# Estimates mostly fall as a search goes on, so the first one is put near the top.
_FIRST_BUCKET = 1536
NO_EDGE = -1

FRONTIER = record_type(best="i8", waiting="i8", heads=("i4", _BUCKETS))


@inlined
def clear(frontier: Record) -> None:
    frontier.best, frontier.waiting = _BUCKETS, 0
    fill(frontier.heads, NO_EDGE)


@inlined
def centre_on(edges: Array, estimate: int) -> None:
    """Buckets are counted from the estimate of edge 0. A search that does not use it may set it."""
    edges[0].estimate = estimate


@inlined
def push(frontier: Record, edges: Array, number: int) -> None:
    change = edges[number].estimate - edges[0].estimate
    bucket = min(max(_FIRST_BUCKET + (change >> 3), 0), _BUCKETS - 1)
    edges[number].next = frontier.heads[bucket]
    frontier.heads[bucket] = number
    frontier.best = min(frontier.best, bucket)
    frontier.waiting += 1


@inlined
def pop(frontier: Record, edges: Array) -> int:
    bucket = frontier.best
    while frontier.heads[bucket] == NO_EDGE:
        bucket += 1
    number: int = frontier.heads[bucket]
    frontier.heads[bucket] = edges[number].next
    frontier.best = bucket
    frontier.waiting -= 1
    return number
