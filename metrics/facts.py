"""What is true of each metric, stated once for the readouts, the reference page and the tests."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from .formulas import Array, Errors, all_equal


@dataclass(frozen=True)
class Gap:
    """A case in which a metric has no value. `reason` completes "undefined, because …"."""

    applies: Callable[[Errors], Array]
    reason: str


NO_SPREAD = Gap(lambda e: all_equal(e.actual), "the actual values are all equal")
NO_P = Gap(lambda e: np.isnan(e.p), "p, the number of fitted predictors, was not given")
NO_DF = Gap(lambda e: e.df <= 0, "n − p − 1 is not above zero")
ZERO_ACTUAL = Gap(lambda e: np.any(e.actual == 0), "an actual value is 0")
NO_LOG = Gap(
    lambda e: (np.min(e.actual) <= -1) | (np.min(e.predicted, axis=-1) <= -1),
    "a value is −1 or below",
)


@dataclass(frozen=True, kw_only=True)
class Metric:
    key: str  # its attribute on `Errors` and `Scores`
    label: str
    name: str
    other_names: tuple[str, ...]
    formula: str  # LaTeX
    power: int  # its unit is the data's unit to this power
    range: str = "0 to ∞"
    better: Literal["lower", "higher"] = "lower"
    gaps: tuple[Gap, ...] = ()
    outliers: str = "Count heavily"
    smooth: bool = True
    relative: bool = False  # whether it weighs each error by the size of the row's values
    percent: bool = False  # a fraction, which is shown as a percentage
    note: str = ""
    use: str
    # One expression each. `actual` and `predicted` are vectors, or named ranges in a spreadsheet.
    r: str
    python: str
    spreadsheet: str
    sklearn: str = ""

    @property
    def needs_p(self) -> bool:
        return NO_P in self.gaps

    @property
    def units(self) -> str:
        return ("None", "The data's", "The data's, squared")[self.power]

    def unit(self, data_unit: str) -> str:
        """The metric's unit for data measured in `data_unit`."""
        if not data_unit:
            return ""
        return ("", data_unit, f"({data_unit})²")[self.power]


_ALL = (
    Metric(
        key="sse",
        label="SSE",
        name="Sum of squared errors",
        other_names=("RSS", "SSR", "residual sum of squares"),
        formula=r"\sum (y_i - \hat{y}_i)^2",
        power=2,
        use="As a step towards the others. It grows with the number of rows.",
        r="sum((actual - predicted)^2)",
        python="np.sum((actual - predicted) ** 2)",
        spreadsheet="SUMXMY2(actual,predicted)",
    ),
    Metric(
        key="mae",
        label="MAE",
        name="Mean absolute error",
        other_names=("L1 loss", "mean absolute deviation (MAD) in forecasting"),
        formula=r"\frac{1}{n}\sum \lvert y_i - \hat{y}_i \rvert",
        power=1,
        outliers="Count in proportion",
        smooth=False,
        use="To report the average size of an error, or when twice the error costs twice as much.",
        r="mean(abs(actual - predicted))",
        python="np.mean(np.abs(actual - predicted))",
        spreadsheet="SUMPRODUCT(ABS(actual-predicted))/COUNT(actual)",
        sklearn="mean_absolute_error",
    ),
    Metric(
        key="mse",
        label="MSE",
        name="Mean squared error",
        other_names=("mean squared deviation (MSD)", "L2 loss", "biased MSE"),
        formula=r"\frac{1}{n}\sum (y_i - \hat{y}_i)^2",
        power=2,
        use="To train a model, or when big errors cost far more than small ones.",
        r="mean((actual - predicted)^2)",
        python="np.mean((actual - predicted) ** 2)",
        spreadsheet="SUMXMY2(actual,predicted)/COUNT(actual)",
        sklearn="mean_squared_error",
    ),
    Metric(
        key="rmse",
        label="RMSE",
        name="Root mean squared error",
        other_names=("root mean squared deviation (RMSD)",),
        formula=r"\sqrt{\mathrm{MSE}}",
        power=1,
        use="To report in real units when big errors matter most.",
        r="sqrt(mean((actual - predicted)^2))",
        python="np.sqrt(np.mean((actual - predicted) ** 2))",
        spreadsheet="SQRT(SUMXMY2(actual,predicted)/COUNT(actual))",
        sklearn="root_mean_squared_error",
    ),
    Metric(
        key="r2",
        label="R²",
        name="Coefficient of determination",
        other_names=("R-squared", "Nash–Sutcliffe efficiency"),
        formula=r"1 - \frac{\mathrm{SSE}}{\mathrm{SST}}",
        power=0,
        range="−∞ to 1",
        better="higher",
        gaps=(NO_SPREAD,),
        use="To say how much better a model is than always guessing the mean.",
        r="1 - sum((actual - predicted)^2) / sum((actual - mean(actual))^2)",
        python="1 - np.sum((actual - predicted) ** 2) / np.sum((actual - actual.mean()) ** 2)",
        spreadsheet="1-SUMXMY2(actual,predicted)/DEVSQ(actual)",
        sklearn="r2_score",
    ),
    Metric(
        key="mse_unbiased",
        label="Unbiased MSE",
        name="Mean squared error over the degrees of freedom",
        other_names=("residual mean square", "s²", "MSE in an ANOVA table"),
        formula=r"\frac{\mathrm{SSE}}{n - p - 1}",
        power=2,
        gaps=(NO_P, NO_DF),
        use="To estimate the noise variance from the rows that a model was fitted to.",
        r="sum((actual - predicted)^2) / (length(actual) - p - 1)",
        python="np.sum((actual - predicted) ** 2) / (len(actual) - p - 1)",
        spreadsheet="SUMXMY2(actual,predicted)/(COUNT(actual)-p-1)",
    ),
    Metric(
        key="residual_se",
        label="Residual SE",
        name="Residual standard error",
        other_names=("s", "sigma", "standard error of the regression"),
        formula=r"\sqrt{\frac{\mathrm{SSE}}{n - p - 1}}",
        power=1,
        gaps=(NO_P, NO_DF),
        use="To estimate the size of the noise, in real units, from a fit's own rows.",
        r="sqrt(sum((actual - predicted)^2) / (length(actual) - p - 1))",
        python="np.sqrt(np.sum((actual - predicted) ** 2) / (len(actual) - p - 1))",
        spreadsheet="SQRT(SUMXMY2(actual,predicted)/(COUNT(actual)-p-1))",
    ),
    Metric(
        key="adjusted_r2",
        label="Adjusted R²",
        name="R² adjusted for the number of predictors",
        other_names=("R-bar squared",),
        formula=r"1 - (1 - R^2)\,\frac{n - 1}{n - p - 1}",
        power=0,
        range="−∞ to 1",
        better="higher",
        gaps=(NO_P, NO_DF, NO_SPREAD),
        use="To compare fits with different numbers of predictors on the same rows.",
        r="1 - sum((actual - predicted)^2) / (length(actual) - p - 1) / var(actual)",
        python="1 - np.sum((actual - predicted) ** 2) / (len(actual) - p - 1) / actual.var(ddof=1)",
        spreadsheet="1-SUMXMY2(actual,predicted)/(COUNT(actual)-p-1)/VAR(actual)",
    ),
    Metric(
        key="mape",
        label="MAPE",
        name="Mean absolute percentage error",
        other_names=("mean absolute percentage deviation (MAPD)",),
        formula=r"\frac{1}{n}\sum \dfrac{\lvert y_i - \hat{y}_i \rvert}{\lvert y_i \rvert}",
        power=0,
        gaps=(ZERO_ACTUAL,),
        outliers="Count in proportion, and most where the actual value is small",
        smooth=False,
        relative=True,
        percent=True,
        use="To report errors in percent, when all actual values are well above 0.",
        note="It rewards guessing low. The code gives a fraction: 0.05 is 5%.",
        r="mean(abs((actual - predicted) / actual))",
        python="np.mean(np.abs((actual - predicted) / actual))",
        spreadsheet="SUMPRODUCT(ABS((actual-predicted)/actual))/COUNT(actual)",
        sklearn="mean_absolute_percentage_error",
    ),
    Metric(
        key="rmsle",
        label="RMSLE",
        name="Root mean squared logarithmic error",
        other_names=("root mean squared log error",),
        formula=r"\sqrt{\frac{1}{n}\sum \bigl(\ln(1 + y_i) - \ln(1 + \hat{y}_i)\bigr)^2}",
        power=0,
        gaps=(NO_LOG,),
        outliers="Count by their ratio to the actual value",
        relative=True,
        use="When double the actual value is as bad as half of it, as with counts or prices.",
        note="The added 1 makes it change with the data's unit.",
        r="sqrt(mean((log1p(actual) - log1p(predicted))^2))",
        python="np.sqrt(np.mean((np.log1p(actual) - np.log1p(predicted)) ** 2))",
        spreadsheet="SQRT(SUMPRODUCT(LN((1+actual)/(1+predicted))^2)/COUNT(actual))",
        sklearn="root_mean_squared_log_error",
    ),
)

METRICS = {metric.key: metric for metric in _ALL}

# These are taught too, but `score` can't give them: one needs a cutoff, the other a fitted model.
HUBER = Metric(
    key="huber",
    label="Huber loss",
    name="Mean Huber loss, with the cutoff δ",
    other_names=("smooth L1 loss, when δ = 1",),
    formula=r"\frac{1}{n}\sum \begin{cases} \tfrac12 r_i^2 & \lvert r_i \rvert \le "
    r"\delta \\ \delta\,(\lvert r_i \rvert - \tfrac12 \delta) & \lvert r_i \rvert > \delta "
    r"\end{cases}",
    power=2,
    outliers="Count in proportion, past the cutoff",
    use="To train a model on data with outliers.",
    note="Compare losses only at the same δ, which the code calls `delta`.",
    r="mean((actual - predicted)^2 - pmax(abs(actual - predicted) - delta, 0)^2) / 2",
    python="np.mean((actual - predicted) ** 2"
    " - np.maximum(np.abs(actual - predicted) - delta, 0) ** 2) / 2",
    spreadsheet="SUMPRODUCT((actual-predicted)^2"
    "-(ABS(actual-predicted)>delta)*(ABS(actual-predicted)-delta)^2)/2/COUNT(actual)",
)
LEAVE_ONE_OUT = Metric(
    key="cv_rmse",
    label="CV RMSE",
    name="RMSE on rows that were left out of the fit, one at a time",
    other_names=("leave-one-out error", "cross-validated RMSE"),
    formula=r"\sqrt{\frac{1}{n}\sum \Bigl(\frac{r_i}{1 - h_i}\Bigr)^2}",
    power=1,
    use="To estimate a least-squares fit's error on new rows.",
    note="$h_i$ is a row's `leverage`. It is undefined if one of those is 1.",
    r="sqrt(mean(((actual - predicted) / (1 - leverage))^2))",
    python="np.sqrt(np.mean(((actual - predicted) / (1 - leverage)) ** 2))",
    spreadsheet="SQRT(SUMPRODUCT(((actual-predicted)/(1-leverage))^2)/COUNT(actual))",
)
