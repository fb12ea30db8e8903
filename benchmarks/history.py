"""Judges consecutive real commits, each against its first parent, and counts the false alarms.

Usage: python benchmarks/history.py CLONE:NEWEST:COUNT...   (as in ../click:2c8cd3ac:100)

Run it with the Python of a virtualenv that holds pytest-baseline and what the projects' tests need. The clones are
only read. Each alarm is looked up in history_labels.toml; one that has no label there counts as false.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import tomllib
from collections import Counter
from pathlib import Path

LABELS = tomllib.loads(Path(__file__).with_name("history_labels.toml").read_text(encoding="utf-8"))
BASELINE, PROTOCOL = "testing-baseline.xml", "testing-protocol.md"
# A commit that touches only these leaves the baseline as it would be recorded again.
INERT = re.compile(r"(docs|\.github|\.devcontainer|requirements)/.*|[^/]*\.(md|rst|lock|ya?ml)")
# Under CI the gate never moves the baseline by itself. The path stands in for an editable install.
ENVIRONMENT = {"CI": "true", "PYTHONPATH": "src", "GIT_CONFIG_GLOBAL": os.devnull, "PYTHONDONTWRITEBYTECODE": ""}


def run(tree, *command):
    return subprocess.run(command, cwd=tree, env=os.environ | ENVIRONMENT, capture_output=True, text=True)


def git(tree, *args):
    done = run(tree, "git", "-c", "user.name=dev", "-c", "user.email=dev@example.com", *args)
    if done.returncode:
        sys.exit(done.stderr)
    return done.stdout.strip()


def gate(tree, command):
    done = run(tree, sys.executable, "-m", "pytest_baseline", command, "--json")
    return json.loads(done.stdout or sys.exit(done.stderr))


def record(tree):
    """Commits the tree with a first baseline, under the protocol that `init` writes by itself."""
    git(tree, "rm", "-qf", "--ignore-unmatch", BASELINE, PROTOCOL)
    git(tree, "commit", "--allow-empty", "-m", "Parent")
    signal = gate(tree, "init")
    if not signal["updated"]:
        sys.exit(signal["summary"])
    git(tree, "add", "-f", BASELINE, PROTOCOL)
    git(tree, "commit", "-m", "Baseline")


def judged(clone, newest, count, tree):
    """Each commit, oldest first, with the signal for it as an uncommitted change to its parent."""
    commits = git(clone, "rev-list", "--first-parent", "--reverse", f"-{count}", newest).split()
    git(tree, "init", "-b", "main")
    objects = git(clone, "rev-parse", "--path-format=absolute", "--git-path", "objects")
    (tree / ".git/objects/info/alternates").write_text(objects)
    git(tree, "read-tree", "--reset", "-u", f"{commits[0]}^")
    stale = True
    for commit in commits:
        if stale:
            record(tree)
        else:
            git(tree, "commit", "--allow-empty", "-m", "Parent")
        git(tree, "read-tree", "--reset", "-u", commit)
        git(tree, "checkout", "HEAD", "--", BASELINE, PROTOCOL)
        yield commit, gate(tree, "eval")
        stale = not all(map(INERT.fullmatch, git(clone, "diff", "--name-only", f"{commit}^", commit).splitlines()))


def sorted_by_label(commit, alarms):
    """A flaky test really failed, but not by the commit's doing, so its STOP is shown apart."""
    steady = [row for row in alarms if not (row["metric"] == "test_failed" and is_flaky(row["subject"]))]
    true = LABELS["commits"].get(commit, {}).get("true", ())
    false = [row for row in steady if row["metric"] not in true]
    worst = max((row["severity"] for row in false or steady), key=["REVIEW", "STOP"].index, default="")
    outcome = f"{'false' if false else 'true'} {worst}" if steady else "no alarm"
    return outcome + " (and STOP on a flaky test)" * (steady != alarms)


def is_flaky(test):
    return test.partition("[")[0] in LABELS["flaky"]


def main(ranges):
    tally = Counter()
    for each in ranges:
        clone, newest, count = each.rsplit(":", 2)
        with tempfile.TemporaryDirectory() as folder:
            for commit, signal in judged(clone, newest, int(count), Path(folder)):
                outcome = sorted_by_label(commit[:8], signal["violations"]) if signal["decision"] else "ERROR"
                tally[outcome] += 1
                print(commit[:8], outcome, "|", git(clone, "log", "-1", "--format=%s", commit)[:80], flush=True)
                for row in signal["violations"]:
                    print(f"    {row['metric']} {row['subject']}: {row['message'][:200]!r}", flush=True)
                if outcome == "ERROR":
                    print("   ", signal["summary"], flush=True)
    for outcome, number in sorted(tally.items()):
        print(f"{outcome}: {number} of {tally.total()} ({number / tally.total():.1%})")


if __name__ == "__main__":
    main(sys.argv[1:] or sys.exit(__doc__))
