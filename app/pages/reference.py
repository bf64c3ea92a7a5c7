"""Every metric, on cards that print, made from `metrics.facts`, and then the glossary."""

import html

import streamlit as st

from board import _
from metrics import METRICS
from metrics.facts import HUBER, LEAVE_ONE_OUT, Metric

from .. import catalogue
from ..words import term_name


def draw() -> None:
    st.title(_("Reference"), anchor=False)
    with st.container(key="prose"):
        st.markdown(
            _(
                r"$y_i$ is an actual value, $\hat{y}_i$ its prediction and $\bar{y}$ the mean of "
                r"the actual values. A *residual* is $r_i = y_i - \hat{y}_i$. $n$ is the number of "
                r"rows, "
                r"and $\mathrm{SST} = \sum (y_i - \bar{y})^2$. $p$ (also called $k$) counts the "
                "estimated coefficients besides the intercept, so $p = 0$ means that only the mean "
                "was fitted. Predictions that were not fitted to these rows have no $p$."
            )
        )
    with st.container(key="cards"):
        for metric in (*METRICS.values(), HUBER, LEAVE_ONE_OUT):
            with st.container(border=True, key=f"metric-{metric.key}", height="stretch"):
                st.markdown(_card(metric), anchors=False)
    st.header(_("Names to watch"), anchor=False)
    names = [
        _(
            "**SSR** and **RSS** are both used for SSE. But some books use SSR for the "
            "*regression* sum of squares, SST − SSE."
        ),
        _(
            "**MSR** is likewise used both for the mean squared residual and for the regression "
            "mean square."
        ),
        _("**MSE** may divide by $n$ or by $n - p - 1$. A report should say which."),
        _(
            "**Training MSE** is measured on the rows that a model was fitted to, and **test "
            "MSE** on other rows. **k-fold error** splits the rows into $k$ parts, tests on each "
            "part after fitting to the rest, and averages those test MSEs. That $k$ is not $p$."
        ),
    ]
    st.markdown("\n".join(f"- {name}" for name in names))
    st.markdown(
        _(
            "In the code, `actual` and `predicted` are R vectors, numpy arrays (after "
            "`import numpy as np`), or named ranges in a spreadsheet. Where numbers have a "
            "decimal comma, a spreadsheet needs `;` in place of each `,`."
        )
    )
    with st.container(key="glossary"):
        st.header(_("Glossary"), anchor=False)
        st.html(_glossary())


def _card(metric: Metric) -> str:
    better = {"lower": _("{range}; lower is better"), "higher": _("{range}; higher is better")}
    facts = {
        _("Also called"): ", ".join(map(_, metric.other_names)),
        _("Units"): _(metric.units),
        _("Range"): better[metric.better].format(range=_(metric.range)),
        _("Outliers"): _(metric.outliers),
        _("Undefined when"): _("; or ").join(_(gap.reason) for gap in metric.gaps),
        _("Use it"): _(metric.use),
        _("Note"): metric.note and _(metric.note),
        "R": f"`{metric.r}`",
        "Python": f"`{metric.python}`",
        "scikit-learn": metric.sklearn and f"`metrics.{metric.sklearn}(actual, predicted)`",
        _("Spreadsheet"): f"`={metric.spreadsheet}`",
    }
    lines = "\n".join(f"- **{name}:** {text}" for name, text in facts.items() if text)
    return f"## {_(metric.label)}\n{_(metric.name)}\n\n$$\n{metric.formula}\n$$\n\n{lines}"


def _glossary() -> str:
    terms = sorted(catalogue.course().terms.values(), key=lambda term: term.name.casefold())
    entries = (
        f'<div id="{term.id}"><dt>{html.escape(term_name(term))}</dt>'
        f"<dd>{html.escape(term.meaning)}</dd></div>"
        for term in terms
    )
    return f'<dl class="glossary">{"".join(entries)}</dl>'
