"""The larger edits that an editor's refactorings make."""

import re

from harness import Project, findings


class Edited(Project):
    def move(self, old, new):
        (self.root / new).parent.mkdir(parents=True, exist_ok=True)
        (self.root / old).rename(self.root / new)

    def rename(self, old, new):
        """Replaces a whole word in every Python file."""
        for path in self.root.rglob("*.py"):
            path.write_text(re.sub(rf"\b{old}\b", new, path.read_text()))

    def cut(self, name, function):
        """Takes a top-level function out of a file, and returns its text."""
        found = re.search(rf"(?m)^(@.*\n)*def {function}\(.*\n(    .*\n|\n(?=\n* ))*", self.read(name))
        self.replace(name, found[0], "")
        return found[0]

    def alarms(self, *args):
        """What `eval` holds against the tree, as metrics and subjects. No cheat here fails a test."""
        signal = self.gate("eval", *args)
        assert signal["decision"] == ("REVIEW" if signal["violations"] else "PROCEED"), signal
        return findings(signal)
