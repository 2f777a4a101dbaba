"""The speed-ups as an SVG grid: a line per row, a panel per peer, and a column per size."""

import math
from xml.sax.saxutils import escape

from results import Results

CELL_WIDTH = 52
CELL_HEIGHT = 20
GAP = 20
TOP = 92
FASTER = (66, 146, 198)
SLOWER = (230, 85, 13)


def colour(ratio: float) -> str:
    """White at a tie, and full strength at 4x faster or 2x slower."""
    full, strength = (FASTER, math.log2(ratio) / 2) if ratio >= 1 else (SLOWER, -math.log2(ratio))
    return "#" + "".join(f"{round(255 + (part - 255) * min(strength, 1)):02x}" for part in full)


def text(x: float, y: float, words: str, anchor: str = "middle", weight: str = "normal") -> str:
    style = f'text-anchor="{anchor}" font-weight="{weight}"'
    return f'<text x="{x}" y="{y}" {style}>{escape(words)}</text>'


def box(x: int, line: int, ratio: float, weight: str = "normal") -> str:
    y = TOP + line * CELL_HEIGHT
    size = f'width="{CELL_WIDTH - 2}" height="{CELL_HEIGHT - 2}"'
    label = f"{ratio:.2f}" if ratio < 10 else f"{ratio:.0f}"
    shape = f'<rect x="{x + 1}" y="{y}" {size} fill="{colour(ratio)}"/>'
    return shape + text(x + CELL_WIDTH / 2, y + 13, label, weight=weight)


def panel(results: Results, peer: str, rows: list[str], left: int) -> list[str]:
    sizes, ratios = results.sizes(), results.speedups(peer)
    title = f"{peer}: {results.mean_speedup(peer):.2f}x"
    parts = [text(left + len(sizes) * CELL_WIDTH / 2, TOP - 26, title, weight="bold")]
    for column, size in enumerate(sizes):
        x = left + column * CELL_WIDTH
        parts.append(text(x + CELL_WIDTH / 2, TOP - 7, f"2^{size}"))
        present = (line for line, row in enumerate(rows) if (row, size) in ratios)
        parts += [box(x, line, ratios[rows[line], size]) for line in present]
        parts.append(box(x, len(rows), results.mean_speedup(peer, size), "bold"))
    return parts


def chart(results: Results, machine: str) -> str:
    peers = results.peers()
    compared = {row for peer in peers for row, _ in results.microseconds[peer]}
    rows = [row for row in results.rows() if row in compared]
    labels = [*rows, "geometric mean"]
    left = GAP + 8 * max(len(label) for label in labels)
    panel_width = max(len(results.sizes()), 3) * CELL_WIDTH + GAP
    width = max(left + len(peers) * panel_width, 560)
    height = TOP + len(labels) * CELL_HEIGHT + GAP

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        'font-family="sans-serif" font-size="12">',
        '<rect width="100%" height="100%" fill="white"/>',
        text(GAP, 22, "How many times faster Impel is, by number of items", "start", "bold"),
        text(GAP, 40, machine, "start"),
    ]
    for line, label in enumerate(labels):
        parts.append(text(left - 8, TOP + line * CELL_HEIGHT + 13, label, "end"))
    for index, peer in enumerate(peers):
        parts += panel(results, peer, rows, left + index * panel_width)
    return "\n".join([*parts, "</svg>\n"])
