"""A class's work as tables: by learner, by question and by mistake."""

from collections.abc import Sequence

import pandas as pd

from course import progress
from course.hand_in import Work
from course.questions import unmarked

PRACTICE = "Practice"


def marked(work: Work, file: str) -> pd.DataFrame:
    """One row for each question that the learner answered. Every answer is marked afresh."""
    entries = work.entries
    results = [
        (f"Check {number}" if number else "Prediction", result)
        for lesson in lessons().values()
        for number, result in enumerate(progress.lesson_results(entries, lesson))
    ]
    results += [(PRACTICE, result) for result in progress.practice_results(entries)]
    rows = [
        {
            "Learner": work.name or "(no name)",
            "File": file,
            "Lesson": result.lesson.label,
            "Question": question,
            "Asked": unmarked(result.question.prompt),
            "Attempts": len(result.verdicts),
            "Right first time": result.first_time,
            "Right in the end": any(verdict.right for verdict in result.verdicts),
            "First mistake": result.verdicts[0].mistake,
        }
        for question, result in results
        if result.verdicts
    ]
    return pd.DataFrame(rows)


def by_learner(files: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """Predictions are guesses made before the lesson, so they are left out of the scores."""
    rows = []
    for answers in files:
        practice = answers[answers["Question"] == PRACTICE]
        checks = answers[answers["Question"].str.startswith("Check")]
        solved = checks.groupby("Lesson")["Right in the end"].sum()
        finished = [
            str(lesson.number or lesson.menu)
            for lesson in lessons().values()
            if solved.get(lesson.label) == len(lesson.checks)
        ]
        rows.append(
            {
                **answers.iloc[0][["Learner", "File"]],
                "Lessons finished": ", ".join(finished) or "none",
                "Checks right first time": _share(checks["Right first time"]),
                "Checks right in the end": _share(checks["Right in the end"]),
                "Practice right first time": _share(practice["Right first time"]),
            }
        )
    return pd.DataFrame(rows).sort_values("Learner", key=lambda names: names.str.casefold())


def by_question(answers: pd.DataFrame) -> pd.DataFrame:
    table = _together(answers).groupby(["Lesson", "Question", "Asked"])
    counts = table[["Right first time", "Right in the end"]].agg(_share).reset_index()
    # A lesson's prediction comes first, and Check 10 after Check 9.
    order = {"Prediction": 0, PRACTICE: 1000}
    counts["order"] = [order[q] if q in order else int(q.split()[1]) for q in counts["Question"]]
    return counts.sort_values(["Lesson", "order"]).drop(columns="order")


def commonest_mistakes(answers: pd.DataFrame, most: int = 10) -> pd.DataFrame:
    wrong = _together(answers[~answers["Right first time"]])
    wrong = wrong.drop_duplicates(["File", "Lesson", "Question", "First mistake"])
    counts = wrong.groupby(["First mistake", "Lesson", "Question", "Asked"]).size()
    return counts.nlargest(most).rename("Learners").reset_index()


def _together(answers: pd.DataFrame) -> pd.DataFrame:
    """A lesson's practice problems count as one question."""
    return answers.assign(Asked=answers["Asked"].where(answers["Question"] != PRACTICE, ""))


def _share(marks: pd.Series) -> str:
    return f"{marks.sum()} of {len(marks)}"
