"""Class plans and a homework. Each item links to a step, ready to project."""

from dataclasses import dataclass
from functools import cache

from app import catalogue

HOW = """
Each link opens a new tab, ready to project. Take a vote on the question, reveal the answer, and
then try it in the picture. A clicker, or Page Down and Page Up, moves through the steps.
**Share** shows a QR code that puts the same step on learners' phones.
"""


@dataclass(frozen=True)
class PlanItem:
    minutes: int
    path: str
    ask: str  # the id of the question to open at
    do: str
    discuss: str

    @property
    def link(self) -> str:
        return f"{self.path}?present=1&ask={self.ask}"


SQUARES = PlanItem(
    7,
    "mse",
    "sign",
    "Drag the ◆. Vote on the next two steps, and then share the area out.",
    "At the start the residuals add up to zero. Why is the model still not perfect?",
)
SIDE = PlanItem(
    4,
    "rmse",
    "root",
    "Vote. In the next part, level the bars until the two lines meet.",
    "Which number would you tell someone who is buying a house?",
)
WINNER = PlanItem(
    4,
    "outliers",
    "winner",
    "Vote and reveal. Then shrink Model B's error until the scores agree.",
    "Name a job where one big error is worse than many small ones.",
)

PLANS = {
    "A 50-minute class": [
        SQUARES,
        PlanItem(5, "mse", "small", "Pairs work it on paper.", "Which step is easiest to forget?"),
        SIDE,
        WINNER,
        PlanItem(
            5,
            "outliers",
            "mean",
            "The class calls “higher” or “lower” while you drag the guess. Do the next step too.",
            "Why do reports on income quote the median?",
        ),
        PlanItem(
            7,
            "r-squared",
            "guess",
            "Find the baseline, and go on to the vote on poor predictions.",
            "How can a model be worse than a guess that ignores the house?",
        ),
        PlanItem(
            5,
            "which-metric",
            "bakery",
            "Vote on this situation and on the next.",
            "Which score would you report for your own subject?",
        ),
        PlanItem(
            8,
            "least-squares",
            "close",
            "Press Share. Learners race for the lowest MSE. The next step shows the best line.",
            "What were you looking at as you turned the line?",
        ),
        PlanItem(
            5,
            "adjusted-r-squared",
            "noise",
            "Vote and reveal. Then drag the last ● to add more random columns.",
            "How could you catch someone who did this?",
        ),
    ],
    "A 15-minute introduction": [SQUARES, SIDE, WINNER],
}

HOMEWORK = """
## Homework, about 40 minutes
Give learners these links. Progress is kept in their own browser.
1. Work through [Which metric?](which-metric) and [n or n − p − 1](degrees-of-freedom).
2. Solve [practice set 1](practice?set=1&v=1). Any other number in the link gives another set.
3. On the [home page](./), type your name, press **Download my work**, and hand the file in.

Drop the files on the **Hand-ins** tab to see what to go over next time.
"""


@cache
def text() -> str:
    lines, lessons = [HOW], catalogue.course().lessons
    for title, items in PLANS.items():
        lines.append(f"## {title}")
        lines += [
            f"{number}. **[{lessons[item.path].menu}]({item.link})**, {item.minutes} min. "
            f"{item.do}  \n*Discuss:* {item.discuss}"
            for number, item in enumerate(items, 1)
        ]
    return "\n".join([*lines, HOMEWORK])
