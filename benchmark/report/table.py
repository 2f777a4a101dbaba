"""The results as Markdown, padded so that it also reads well in a terminal."""

from results import IMPEL, Cell, Results


def markdown(lines: list[list[str]]) -> str:
    """A table whose first line is its heading, with every column but the first to the right."""
    widths = [max(len(text) for text in column) for column in zip(*lines)]
    rule = ["-" * widths[0]] + ["-" * (width - 1) + ":" for width in widths[1:]]

    def pad(line: list[str]) -> str:
        rest = (text.rjust(width) for text, width in zip(line[1:], widths[1:]))
        return f"| {' | '.join([line[0].ljust(widths[0]), *rest])} |"

    return "\n".join(pad(line) for line in [lines[0], rule, *lines[1:]])


def time_text(microseconds: float) -> str:
    return f"{microseconds:.{2 if microseconds < 10 else 1 if microseconds < 1000 else 0}f}"


def size_table(results: Results, size: int) -> str:
    peers = results.peers()

    def peer_text(peer: str, cell: Cell) -> str:
        time = results.microseconds[peer].get(cell)
        return "" if time is None else f"{time_text(time)} ({results.speedups(peer)[cell]:.2f}x)"

    lines = [[f"2^{size} items", IMPEL, *peers]]
    for row in results.rows():
        ours = time_text(results.microseconds[IMPEL][row, size])
        lines.append([row, ours, *(peer_text(peer, (row, size)) for peer in peers)])
    return markdown(lines)


def summary_table(results: Results) -> str:
    sizes = results.sizes()
    lines = [["geometric mean against", *(f"2^{size}" for size in sizes), "all", "cells lost"]]
    for peer in results.peers():
        means = (f"{results.mean_speedup(peer, size):.2f}x" for size in [*sizes, None])
        ratios = results.speedups(peer).values()
        lines.append([peer, *means, f"{sum(ratio < 1 for ratio in ratios)} of {len(ratios)}"])
    return markdown(lines)


def scaling_table(scaling: Results, size: int) -> str:
    """Each thread count's time, and how many times faster it is than the first count."""
    columns = scaling.microseconds
    first = next(iter(columns.values()))
    lines = [[f"Impel at 2^{size} items, by threads", *columns]]
    for cell, base in first.items():
        times = (column[cell] for column in columns.values())
        lines.append([cell[0], *(f"{time_text(time)} ({base / time:.1f}x)" for time in times)])
    return markdown(lines)


def scratch_table(results: Results) -> str:
    """At the largest size."""
    size = results.sizes()[-1]
    lines = [[f"MiB of scratch at 2^{size} items", *results.scratch_mib]]
    for row in results.rows():
        peaks = (column.get((row, size)) for column in results.scratch_mib.values())
        lines.append([row, *("" if peak is None else f"{peak:.1f}" for peak in peaks)])
    return markdown(lines)


def report(results: Results, scaling: Results, machine: str) -> str:
    heading = f"{machine}. Microseconds per blocking call; in brackets, a peer's time over Impel's."
    tables = [size_table(results, size) for size in results.sizes()]
    tables.append(summary_table(results))
    if scaling.microseconds:
        tables.append(scaling_table(scaling, results.sizes()[-1]))
    return "\n\n".join([heading, *tables]) + "\n"
