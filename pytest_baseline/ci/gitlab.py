"""The GitLab job: `eval`, and the files that a merge request shows."""

from __future__ import annotations

import os
from collections.abc import Sequence

from ..gate.ci_files import save_reports
from ..gate.signals import Signal
from ..render.code_quality import code_quality
from ..render.junit import junit
from ..render.markdown import markdown
from .judging import judge


def run(arguments: Sequence[str]) -> Signal:
    # The first is set only where the pipeline tests the result of the merge.
    ref = os.environ.get("CI_MERGE_REQUEST_TARGET_BRANCH_SHA") or os.environ.get("CI_MERGE_REQUEST_DIFF_BASE_SHA")
    signal = judge(ref, arguments, 'Set the variable GIT_DEPTH to "0".')
    save_reports(
        ".", {"junit.xml": junit(signal), "code-quality.json": code_quality(signal), "verdict.md": markdown(signal)}
    )
    return signal
