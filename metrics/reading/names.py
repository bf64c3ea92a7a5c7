"""What a column's name says about its part."""

import re
import unicodedata
from typing import Literal

Role = Literal["actual", "predicted", "derived", "key", ""]


def _any_word(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(words.split())})\b")


_ACTUAL = _any_word(
    "y?actuals? observed y?obs y?true truth measured y.?test ist istwert tatsachlich beobachtet "
    "gemessen reel(le)?s? observee?s? observad[oa]s?"
)
_PREDICTED = _any_word(
    "predict(ed|ions?)? y?preds? forecast(s|ed)? fcst fitted y?fit y?hat estimated? estimates "
    "simulated modell?ed prognose vorhersage predite?s? prevue?s? previsions? predich[oa]s? "
    "prediccion previst[oa]s? pronostico"
)
_DERIVED = _any_word(
    "errors? err resid(uals?)? diff(erence)? deviation squared abs lower upper lwr upr "
    "lo hi se sd std ape"
)
_KEY = _any_word("id date datum fecha timestamp horizon")
_KEY_UNLESS_NAMED = _any_word("idx index key code zip unnamed no$ nr number$")
_KEY_ALONE = _any_word("row rownames? year month week day quarter period time t i n fold jahr")

# These count only where no column has one of the names above.
MAYBE_ACTUAL = _any_word("^y$ target real label outcome response observations? reference")
MAYBE_PREDICTED = _any_word("model expected projected sim")


def words(name: str) -> str:
    """`yPred_2` becomes `y pred 2`."""
    name = re.sub("(?<=[a-z])(?=[A-Z0-9])", " ", name[:200])
    name = unicodedata.normalize("NFKD", name).lower().replace("y\u0302", "y hat")
    return " ".join(re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", name.replace("#", " no"))))


def role(name: str) -> Role:
    plain = words(name)
    actual, predicted = _ACTUAL.search(plain), _PREDICTED.search(plain)
    if predicted and actual and actual[0].endswith("test"):  # y_test_pred names the test set
        actual = None
    if _DERIVED.search(plain) or (actual and predicted):
        return "derived"
    if _KEY.search(plain) or _KEY_ALONE.fullmatch(plain):
        return "key"
    if actual or predicted:
        return "actual" if actual else "predicted"
    return "key" if _KEY_UNLESS_NAMED.search(plain) else ""


def is_scored(name: str) -> bool:
    return role(name) in ("actual", "predicted")


def names_both(cells: list[str]) -> bool:
    return len(cells) > 1 and {"actual", "predicted"} <= {role(cell) for cell in cells}


def stem(name: str) -> str:
    """What a prediction is of: `price` for `predicted_price`."""
    return " ".join(_PREDICTED.sub("", words(name)).split())
