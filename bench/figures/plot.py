"""The plot of a signature's time by batch size.

It is written as text, since a plotting library's output changes with its version, and
`publish.py --check` compares every byte.
"""

import math
from html import escape

from results import Machine
from workloads import BATCH_SIZES, batch_key

WIDTH, HEIGHT = 720, 380
LEFT, RIGHT, TOP, BOTTOM = 64, 560, 52, 324
LINE_HEIGHT = 16
# Okabe and Ito's, which stay apart under colour blindness.
PEER_COLOUR, KERNEL_COLOURS = "#666666", ["#0072b2", "#009e73", "#d55e00"]


def scale(value: float, low: float, high: float, start: float, end: float) -> float:
    """Logarithmic, as both axes are."""
    return round(start + (end - start) * math.log(value / low) / math.log(high / low), 1)


def label(x: float, y: float, words: str, anchor: str = "middle", colour: str = "#222") -> str:
    return (
        f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}" fill="{colour}">{escape(words)}</text>'
    )


def ticks_around(low: float, high: float) -> list[int]:
    steps = [digit * 10**power for power in range(7) for digit in (1, 2, 5)]
    first = max(step for step in steps if step <= low)
    last = min(step for step in steps if step > high)
    return [step for step in steps if first <= step <= last]


def batch_plot(machine: Machine) -> str:
    comparisons = machine.comparisons()
    points = [comparisons[batch_key(size)] for size in BATCH_SIZES]
    peers = " or ".join(sorted({point.peer for point in points}))
    lines = [(peers, PEER_COLOUR, [point.peer_us for point in points])]
    for kernel, colour in zip(machine.kernels, KERNEL_COLOURS, strict=False):
        lines.append((f"pairlane {kernel}", colour, [point.ours_us[kernel] for point in points]))

    all_us = [us for _, _, times in lines for us in times]
    ticks = ticks_around(min(all_us), max(all_us))
    xs = [scale(size, BATCH_SIZES[0], BATCH_SIZES[-1], LEFT, RIGHT) for size in BATCH_SIZES]

    def y_of(us: float) -> float:
        return scale(us, ticks[0], ticks[-1], BOTTOM, TOP)

    title = f"Microseconds for each BLS signature on {machine.cpu}: lower is faster"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" '
        f'viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" font-size="13">',
        f"<title>{escape(title)}</title>",
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>',
        label(LEFT, TOP - 24, title, "start"),
        label((LEFT + RIGHT) / 2, BOTTOM + 42, "Signatures in a batch"),
        *(label(x, BOTTOM + 20, f"{size:,}") for x, size in zip(xs, BATCH_SIZES, strict=True)),
    ]
    for tick in ticks:
        parts.append(f'<path d="M{LEFT} {y_of(tick)}H{RIGHT}" stroke="#ddd"/>')
        parts.append(label(LEFT - 10, y_of(tick) + 4, f"{tick:,}", "end"))

    name_y = 0.0
    for name, colour, times in sorted(lines, key=lambda line: -line[2][-1]):
        dots = list(zip(xs, map(y_of, times), strict=True))
        path = " ".join(f"{x},{y}" for x, y in dots)
        parts.append(f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts += [f'<circle cx="{x}" cy="{y}" r="3" fill="{colour}"/>' for x, y in dots]
        name_y = max(dots[-1][1] + 4, name_y + LINE_HEIGHT)
        parts.append(label(RIGHT + 12, name_y, name, "start", colour))
    return "\n".join([*parts, "</svg>\n"])
