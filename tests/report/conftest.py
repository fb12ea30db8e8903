import pytest

from pytest_baseline.gate.signalling.figures import of_marks
from pytest_baseline.gate.signalling.reporting import with_verdict
from pytest_baseline.gate.signals import blank
from pytest_baseline.model.baseline import Marks
from pytest_baseline.model.figures import Build, Coverage, Size
from pytest_baseline.model.finding import Finding
from pytest_baseline.model.protocol import Protocol, Tier
from pytest_baseline.model.results import Counts
from pytest_baseline.model.verdict import Verdict


def _figures(text, step):
    build = Build(1.0, 3, 1000 * step, {text: Size(500 * step, 100 * step)})
    return of_marks(Marks(Counts(10 * step, 1), 2.0, "", Coverage(10 * step, 50), None, build, {text: step}))


def _signal(text="sample", failures=1):
    old, new = f"def test():\n{text}\n    assert fee == 20", f"def test():\n{text}\n    assert fee == 25\n{text}"
    findings = (
        Finding("test_failed", text, text, text, "STOP", file=text, line=3, log=text),
        Finding("expectation_changed", text, text, text, "REVIEW", old=old, new=new, reason=text, evidence="e"),
        Finding("policy_loosened", text, text, text, "REVIEW", baseline=text, current=f"{text}!"),
        Finding("artifact_size", text, text, "it grew", "REVIEW", baseline=2000, current=3000),
    )
    tier = {**_figures(text, 3), "baseline": _figures(text, 2), "slowest": [{"test": text, "seconds": 1.5}]}
    entry = {"date": text, "reason": text, "changes": text, "automatic": False}
    history = [{"id": f"BL-00{step}", "tiers": {text: _figures(text, step)}, **entry} for step in (1, 2)]
    start = blank("", baseline_id="BL-002", advisory=False, tiers={text: tier}, project=text, history=history)
    signal = with_verdict(start, Verdict(findings, (text,)), Protocol({text: Tier(text, pytest=())}))
    first = signal["violations"][0]
    signal["violations"][1:1] = [{**first, "subject": f"tests/test_a.py::test_{n}"} for n in range(1, failures)]
    return signal | {"summary": text, "untested": {text: [7, 3, 4, 5]}}


@pytest.fixture(scope="session")
def signal_with():
    """Makes a signal that has every section, with `text` wherever users' text can be."""
    return _signal


@pytest.fixture(
    params=[
        "<script>document.title = 'ran'</script><img src=x onerror=alert(1)>",
        '"></title></style></pre></svg><b id="planted">&amp; <!-- {{ 7 * 7 }}',
        "# title **bold** _slanted_ ~~gone~~ [link](page) ![picture](file) $x$",
        "a | b \\| c \\\\| d |\n| --- | --- |\n| e | f |",
        "`one` ``two`` ```\n```\n~~~\n**out** `",
        "@someone @team/all #12 GH-12 :tada: www.example.com dev@example.com",
        "::error::planted\n::error::planted\n   ::stop-commands::x\r::error::x ##[error]x",
        "1. one\n===\n> quote\n- [ ] task\n\n    indented\\",
        "\x1b[31m \x00 \u202e \u2028 \udc80 é",
    ],
    ids=["script", "breakout", "markdown", "pipes", "backticks", "mentions", "commands", "blocks", "controls"],
)
def awkward(request):
    return request.param
