"""Compiled passes over a graph: contracting it, grouping nodes, peeling a set, lowering a cut."""

import numpy as np

from .._compiled import compiled

Array = np.ndarray


@compiled()
def contract(
    indptr: Array, indices: Array, weights: Array, nodes: Array, group: Array
) -> tuple[Array, Array, Array]:
    """The graph between groups. `nodes` lists the members group by group; group −1 is left out."""
    room = 0
    for v in nodes:
        room += indptr[v + 1] - indptr[v]
    size = group[nodes[-1]] + 1
    starts, slot = np.zeros(size + 1, np.int64), np.zeros(size, np.int64)
    ends, sums = np.empty(room, np.uint32), np.empty(room, np.int64)
    used = 0
    for v in nodes:
        own = group[v]
        for e in range(indptr[v], indptr[v + 1]):
            other = group[indices[e]]
            if other < 0 or other == own:
                continue
            if slot[other] > starts[own]:
                sums[slot[other] - 1] += weights[e]
            else:
                ends[used], sums[used] = other, weights[e]
                used += 1
                slot[other] = used
        starts[own + 1] = used
    return starts, ends[:used], sums[:used]


@compiled()
def components(indptr: Array, indices: Array) -> Array:
    """Each node's connected component. On small blocks, SciPy's checks cost more than this."""
    n = len(indptr) - 1
    part, queue = np.zeros(n, np.int64), np.zeros(n, np.int64)
    parts, head, tail = 0, 0, 0
    for root in range(n):
        if not part[root]:
            parts += 1
            part[root], queue[tail] = parts, root
            tail += 1
        while head < tail:
            for e in range(indptr[queue[head]], indptr[queue[head] + 1]):
                if not part[indices[e]]:
                    part[indices[e]], queue[tail] = parts, indices[e]
                    tail += 1
            head += 1
    for v in range(n):
        part[v] -= 1
    return part


@compiled()
def nudged(indptr: Array, indices: Array, weights: Array, place: Array) -> Array:
    """Each node's place, plus a fraction that grows with its neighbours' mean place."""
    keys = np.zeros(len(place))
    for v in range(len(place)):
        total, degree = 0.0, 0.0
        for e in range(indptr[v], indptr[v + 1]):
            total += float(weights[e]) * place[indices[e]]
            degree += weights[e]
        keys[v] = place[v] + total / degree / len(place)
    return keys


@compiled()
def shared_neighbours(indptr: Array, indices: Array) -> Array:
    """For each edge, how many neighbours its two ends have in common."""
    shared = np.zeros(len(indices), np.int64)
    near = np.zeros(len(indptr) - 1, np.int64)
    for v in range(len(near)):
        for e in range(indptr[v], indptr[v + 1]):
            near[indices[e]] = v + 1
        for e in range(indptr[v], indptr[v + 1]):
            total = 0
            for f in range(np.uint64(indptr[indices[e]]), np.uint64(indptr[indices[e] + 1])):
                total += near[indices[f]] == v + 1
            shared[e] = total
    return shared


@compiled()
def cover_with_cliques(
    indptr: Array, indices: Array, u: int, is_covered: Array, zeros: Array
) -> tuple[int, int]:
    """Cover the edges at `u`. Returns the cliques' sizes added up, and the edge ends newly covered.

    A clique grows by the candidate with the most links to the other candidates. `zeros` is scratch
    space: two rows, with a column for each node.
    """
    links, is_member = zeros[0], zeros[1]
    near, names, ends = indices[indptr[u] : indptr[u + 1]], 0, 0
    table = np.zeros((3, len(near) + 1), np.int64)
    clique, common, ties = table[0], table[1], table[2]
    for first in range(len(near)):
        if is_covered[indptr[u] + first]:
            continue
        clique[0], size, left, new = u, 1, len(near), int(near[first])
        for i in range(left):
            common[i], ties[i] = near[i], 0
        while new >= 0:
            clique[size] = new
            size += 1
            for e in range(indptr[new], indptr[new + 1]):
                links[indices[e]] = 1
            kept = 0
            for i in range(left):
                if links[common[i]]:
                    common[kept], ties[kept] = common[i], ties[i]
                    kept += 1
            for e in range(indptr[new], indptr[new + 1]):
                links[indices[e]] = 0
            left, new, most = kept, -1, -1
            for i in range(left if size == 2 else 0):
                links[common[i]] = 1
            for i in range(left):
                for e in range(indptr[common[i]], indptr[common[i] + 1] if size == 2 else 0):
                    ties[i] += links[indices[e]]
                if ties[i] > most:
                    new, most = common[i], ties[i]
            for i in range(left):
                links[common[i]] = 0
        for i in range(size):
            is_member[clique[i]] = 1
        for i in range(size):
            for e in range(indptr[clique[i]], indptr[clique[i] + 1]):
                if is_member[indices[e]] and not is_covered[e]:
                    is_covered[e] = True
                    ends += 1
        for i in range(size):
            is_member[clique[i]] = 0
        names += size
    return names, ends


@compiled()
def pair_up(indptr: Array, indices: Array, weights: Array, volume: Array, visits: Array) -> Array:
    """Group each node of a connected graph with a close neighbour."""
    group = np.zeros(len(visits), np.int64)
    group[:] = -1
    groups = 0
    for v in visits:
        if group[v] >= 0:
            continue
        best, best_free, nearest, free = 0.0, 0.0, v, v
        for e in range(indptr[v], indptr[v + 1]):
            u = np.int64(indices[e])
            score = weights[e] / volume[v] + weights[e] / volume[u]
            if score > best:
                best, nearest = score, u
            if group[u] < 0 and score > best_free:
                best_free, free = score, u
        if best_free >= best / 2:
            group[v] = group[free] = groups
            groups += 1
        else:
            group[v] = group[nearest]
    return group


@compiled()
def peel(
    indptr: Array, indices: Array, weights: Array, inside: Array, stop_at_gain: bool
) -> tuple[Array, bool]:
    """Remove nodes from the set `inside` while that does not widen its boundary.

    Returns the nodes in the order removed, and whether one of them narrowed it. A removal only
    raises the others' slopes, so what is left does not depend on the order.
    """
    n = len(inside)
    slope, queue = np.zeros(n, np.int64), np.empty(n, np.int64)
    head, tail, winner = 0, 0, -1
    for v in range(n):
        if inside[v]:
            for e in range(indptr[v], indptr[v + 1]):
                slope[v] += -weights[e] if inside[indices[e]] else weights[e]
            if slope[v] >= 0:
                queue[tail] = v
                tail += 1
            if slope[v] > 0 and (winner < 0 or slope[v] > slope[winner]):
                winner = v
    while head < tail:
        if stop_at_gain and winner >= 0:
            queue[head] = winner
            return queue[: head + 1], True
        v = queue[head]
        head += 1
        inside[v] = False
        for e in range(indptr[v], indptr[v + 1]):
            u = indices[e]
            if inside[u]:
                if slope[u] < 0 <= slope[u] + 2 * weights[e]:
                    queue[tail] = u
                    tail += 1
                slope[u] += 2 * weights[e]
                if slope[u] > 0:
                    winner = u
    return queue[:head], winner >= 0


@compiled()
def lower_cut(
    indptr: Array, indices: Array, weights: Array, degrees: Array, labels: Array, zeros: Array
) -> int:
    """Move each node in turn to the cluster that lowers the normalised cut most. Count the moves.

    `zeros` is scratch space: three rows, with a column for each cluster.
    """
    volume, inside, links = zeros[0], zeros[1], zeros[2]
    for v in range(len(labels)):
        volume[labels[v]] += degrees[v]
        for e in range(indptr[v], indptr[v + 1]):
            inside[labels[v]] += weights[e] * (labels[indices[e]] == labels[v])
    moves = 0
    for v in range(len(labels)):
        old = new = labels[v]
        for e in range(indptr[v], indptr[v + 1]):
            links[labels[indices[e]]] += weights[e]
        if links[old] < degrees[v] < volume[old]:
            without = (inside[old] - 2 * links[old]) / (volume[old] - degrees[v])
            best = inside[old] / volume[old] - without + 1e-12
            for e in range(indptr[v], indptr[v + 1]):
                c = labels[indices[e]]
                gain = (inside[c] + 2 * links[c]) / (volume[c] + degrees[v]) - inside[c] / volume[c]
                if c != old and gain > best:
                    best, new = gain, c
        if new != old:
            inside[old] -= 2 * links[old]
            inside[new] += 2 * links[new]
            volume[old] -= degrees[v]
            volume[new] += degrees[v]
            labels[v] = new
            moves += 1
        for e in range(indptr[v], indptr[v + 1]):
            links[labels[indices[e]]] = 0
    return moves


@compiled()
def raise_modularity(
    indptr: Array, indices: Array, weights: Array, degrees: Array, labels: Array, zeros: Array
) -> int:
    """Move each node in turn to the cluster that raises modularity most. Count the moves.

    `zeros` is scratch space: two rows, with a column for each cluster.
    """
    volume, links, total = zeros[0], zeros[1], 0.0
    for v in range(len(labels)):
        volume[labels[v]] += degrees[v]
        total += degrees[v]
    moves = 0
    for v in range(len(labels)):
        old = new = labels[v]
        if volume[old] == degrees[v]:
            continue
        for e in range(indptr[v], indptr[v + 1]):
            links[labels[indices[e]]] += weights[e]
        volume[old] -= degrees[v]
        share = degrees[v] / total
        best = links[old] - share * volume[old] + 1e-9 * degrees[v]
        for e in range(indptr[v], indptr[v + 1]):
            c = labels[indices[e]]
            if links[c] - share * volume[c] > best:
                best, new = links[c] - share * volume[c], c
        for e in range(indptr[v], indptr[v + 1]):
            links[labels[indices[e]]] = 0
        volume[new] += degrees[v]
        labels[v] = new
        moves += new != old
    return moves
