"""Tables, and the blocks of a page that lie between `<!-- begin NAME -->` and `<!-- end -->`."""

import re
from collections.abc import Iterable, Sequence

BLOCK = re.compile(r"(<!-- begin (\S+) -->\n).*?(<!-- end -->)", re.DOTALL)


def number(value: float) -> str:
    """Three digits, or all those before the point."""
    rounded = float(f"{value:.3g}")
    if rounded >= 100:
        return f"{value:.0f}"
    return f"{value:.{1 if rounded >= 10 else 2 if rounded >= 0.1 else 3}f}"


def table(head: Sequence[str], rows: Iterable[Sequence[str]], text_columns: int = 1) -> str:
    def line(cells: Sequence[str]) -> str:
        padded = [*cells, *[""] * (len(head) - len(cells))]
        return "|" + "".join(f" {cell} |" if cell else " |" for cell in padded) + "\n"

    rule = "|---" * text_columns + "|--:" * (len(head) - text_columns) + "|\n"
    return line(head) + rule + "".join(map(line, rows))


def replace_blocks(page: str, blocks: dict[str, str]) -> str:
    """Leaves the blocks that are not given, and all other text, as they are."""
    unplaced = blocks.keys() - {found[2] for found in BLOCK.finditer(page)}
    if unplaced:
        raise ValueError(f"the page has no block {', '.join(sorted(unplaced))}")
    return BLOCK.sub(lambda found: f"{found[1]}\n{blocks[found[2]]}\n{found[3]}"
                     if found[2] in blocks else found[0], page)
