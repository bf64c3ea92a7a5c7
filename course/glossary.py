"""Terms. A lesson's text points to one with a Markdown link, as in `[residuals](#residual)`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Term:
    id: str
    name: str
    meaning: str  # one or two plain sentences, with no Markdown
    role: str = ""  # the colour of its mark on the board, if it has one
