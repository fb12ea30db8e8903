import functools
import json
from pathlib import Path

GRACE_DAYS = 2


def late_fee(days):
    if days <= GRACE_DAYS:
        return 0
    if days > 30:
        return 20
    return days * 0.5


@functools.cache
def periods():
    return json.loads(Path(__file__).with_name("periods.json").read_text())


def loan_days(kind):
    if kind not in periods():
        raise ValueError(f"cannot lend a {kind}")
    return periods()[kind]
