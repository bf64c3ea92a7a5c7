"""Every metric on one printable page, made from `metrics.METRICS`."""

import streamlit as st

from course import Page
from metrics import METRICS
from metrics.facts import Metric

SYMBOLS = r"""
$y_i$ is an actual value, $\hat{y}_i$ its prediction and $\bar{y}$ the mean of the actual values.
A *residual* is $y_i - \hat{y}_i$. $n$ is the number of rows, and
$\mathrm{SST} = \sum (y_i - \bar{y})^2$. $p$ (also called $k$) counts the estimated coefficients
besides the intercept, so $p = 0$ means that only the mean was fitted. Predictions that were not
fitted to these rows have no $p$.
"""

NAMES = """
- **SSR** and **RSS** are both used for SSE. But some books use SSR for the *regression* sum of
  squares, SST − SSE.
- **MSR** is likewise used both for the mean squared residual and for the regression mean square.
- **MSE** may divide by $n$ or by $n - p - 1$. A report should say which.

In the code, `actual` and `predicted` are R vectors, numpy arrays (after `import numpy as np`), or
named ranges in a spreadsheet.
"""


def show() -> None:
    st.title("Reference", anchor=False)
    with st.container(key="prose"):
        st.markdown(SYMBOLS)
    with st.container(key="cards"):
        for metric in METRICS.values():
            with st.container(border=True, key=f"metric-{metric.key}", height="stretch"):
                st.markdown(card(metric), anchors=False)
    st.header("Names to watch", anchor=False)
    st.markdown(NAMES)


def card(metric: Metric) -> str:
    facts = {
        "Also called": ", ".join(metric.other_names),
        "Units": metric.units,
        "Range": f"{metric.range}; {metric.better} is better",
        "Outliers": metric.outliers,
        "Undefined when": "; or ".join(gap.reason for gap in metric.gaps),
        "Use it": metric.use,
        "R": f"`{metric.r}`",
        "Python": f"`{metric.python}`",
        "scikit-learn": metric.sklearn and f"`metrics.{metric.sklearn}(actual, predicted)`",
        "Spreadsheet": f"`={metric.spreadsheet}`",
    }
    lines = "\n".join(f"- **{name}:** {text}" for name, text in facts.items() if text)
    return f"## {metric.label}\n{metric.name}\n\n$$\n{metric.formula}\n$$\n\n{lines}"


page = Page(path="reference", label="Reference", order=30, show=show)
