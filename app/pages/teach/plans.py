"""Class plans and a homework. Each step links to a board that is ready for it."""

from dataclasses import dataclass
from functools import cache

from app import catalogue

HOW = """
Each link opens a new tab, ready to project. Take a vote on the question, try it on the board,
then reveal the answer. A clicker, or Page Down and Page Up, steps through the questions.
**Share** shows a QR code that puts the same board on learners' phones.
"""


@dataclass(frozen=True)
class Step:
    minutes: int
    path: str
    ask: str  # the id of the question to open at
    do: str
    discuss: str
    view: int = 0

    @property
    def link(self) -> str:
        return f"{self.path}?present=1&ask={self.ask}"


SQUARES = Step(
    6,
    "mse",
    "double",
    "Vote, then drag the prediction for House 5 down to 400.",
    "At the start the residuals add up to zero. Why is the model still not perfect?",
)
SIDE = Step(
    4,
    "rmse",
    "root",
    "Vote, then level the bars until the two lines meet.",
    "Which number would you tell someone who is buying a house?",
)
WINNER = Step(
    5,
    "outliers",
    "winner",
    "Vote, then open “Two models”. Shrink Model B's miss until the metrics agree.",
    "Name a job where one big miss is worse than many small ones.",
)

PLANS = {
    "A 50-minute class": [
        SQUARES,
        Step(
            5,
            "mse",
            "small",
            "Pairs work it on paper, following the table's columns.",
            "Which step is easiest to forget?",
        ),
        SIDE,
        WINNER,
        Step(
            5,
            "outliers",
            "mean",
            "The class calls “higher” or “lower” while you drag the guess.",
            "Why do reports on income quote the median?",
            view=2,
        ),
        Step(
            8,
            "least-squares",
            "close",
            "Press Share. Learners race for the lowest MSE. Then lock your line to show the best.",
            "What were you looking at as you turned the line?",
        ),
        Step(
            6,
            "r-squared",
            "range",
            "Vote, then press “Actual + 150”.",
            "How can the correlation be perfect when the model is so bad?",
            view=1,
        ),
        Step(
            5,
            "adjusted-r-squared",
            "noise",
            "Vote, choose “hp, then noise”, and slide p up to 10.",
            "How could you catch someone who did this?",
        ),
        Step(
            6,
            "which-metric",
            "bakery",
            "Vote on this situation and on the next two.",
            "Which score would you report for your own subject?",
        ),
    ],
    "A 15-minute introduction": [SQUARES, SIDE, WINNER],
}

HOMEWORK = """
## Homework, about 40 minutes
Give learners these links. Progress is kept in their own browser.
1. Work through [n or n − p − 1](degrees-of-freedom) and [Which metric?](which-metric).
2. Solve [practice set 1](practice?set=1&v=1). Any other number in the link gives another set.
3. On the [home page](./), type your name, press **Make my file**, and hand the file in.

Drop the files on the **Hand-ins** tab to see what to go over next time.
"""


@cache
def text() -> str:
    lines = [HOW]
    for title, steps in PLANS.items():
        lines.append(f"## {title}")
        lines += [
            f"{number}. **[{catalogue.course().lessons[step.path].menu}]({step.link})**, {step.minutes} min. "
            f"{step.do}  \n*Discuss:* {step.discuss}"
            for number, step in enumerate(steps, 1)
        ]
    return "\n".join([*lines, HOMEWORK])
