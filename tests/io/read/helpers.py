import scipy.sparse as sp


def edges_of(net):
    """{(name, name): weight}, with each pair of names sorted."""
    upper = sp.triu(net.adjacency, format="coo")
    ends = zip(upper.row, upper.col, upper.data.tolist(), strict=True)
    return {tuple(sorted((net.names[u], net.names[v]))): weight for u, v, weight in ends}


def writer(folder):
    def write(name, content):
        path = folder / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write
