"""A clustered model as plain n-grams with the same probabilities."""

import numpy as np

from .._core.arrays import Int32s, Int64s, ranges
from .table import Clusters, NgramTable, last_log_probs

Rows = Int32s


def write_out_clusters(table: NgramTable) -> NgramTable:
    """Give every history the units of its cluster, and every n-gram its history and suffix."""
    if table.clusters is None:
        return table
    histories, wanted = _list_ngrams(table, table.clusters)
    # From the top down, as each order adds to the one below.
    ngrams, numbers = [np.zeros((0, len(wanted) + 1), np.int32)], []
    for own, more in zip(reversed(histories), reversed(wanted), strict=True):
        above = ngrams[-1]
        rows, places = _distinct(np.concatenate([above[:, :-1], own, more, above[:, 1:]]))
        ngrams.append(rows)
        numbers.append((places[: len(above)], places[len(above) :][: len(own)]))
    ngrams, numbers = [rows for rows in ngrams[:0:-1] if len(rows)], numbers[::-1]
    starts = np.cumsum([0, 1, *map(len, ngrams)]).tolist()
    parents, backoffs = np.zeros(starts[-1], np.int32), np.zeros(starts[-1], np.float32)
    for order, (of_above, of_own) in enumerate(numbers[: len(table.starts) - 2], 1):
        parents[starts[order + 1] :][: len(of_above)] = starts[order] + of_above
        backoffs[starts[order] + of_own] = table.backoffs[table.starts[order] :][: len(of_own)]
    scorer = table.scorer()
    units = np.concatenate([table.units[:1], *(rows[:, -1] for rows in ngrams)])
    log_probs = [table.log_probs[:1], *(last_log_probs(scorer, rows) for rows in ngrams)]
    return NgramTable(starts, parents, units, np.minimum(np.concatenate(log_probs), 0), backoffs)


def _list_ngrams(table: NgramTable, clusters: Clusters) -> tuple[list[Rows], list[Rows]]:
    """By order: the table's nodes, and the n-grams that have a share."""
    by_cluster = np.argsort(clusters.of_shares, kind="stable")
    owners, units = clusters.of_shares[by_cluster], clusters.units[by_cluster]
    rows = np.zeros((1, 0), np.int32)
    histories, wanted = [], [np.zeros((0, 1), np.int32)]
    for before, start, stop in zip(table.starts, table.starts[1:], table.starts[2:], strict=False):
        rows = np.column_stack([rows[table.parents[start:stop] - before], table.units[start:stop]])
        first = np.searchsorted(owners, clusters.of_nodes[start:stop])
        sizes = np.searchsorted(owners, clusters.of_nodes[start:stop], "right") - first
        shares = ranges(first, sizes)
        histories.append(rows)
        wanted.append(np.column_stack([np.repeat(rows, sizes, axis=0), units[shares]]))
    return [*histories, wanted[-1][:0]], wanted


def _distinct(rows: Rows) -> tuple[Rows, Int64s]:
    """The different rows in order, and the place of each row among them."""
    places = np.zeros(len(rows), np.int64)
    for column in rows.T:
        _, firsts, places = np.unique((places << 32) + column, True, True)
    return rows[firsts], places
