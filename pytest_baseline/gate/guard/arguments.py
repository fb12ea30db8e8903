"""Tells a program's options from its operands."""

from __future__ import annotations


class Arguments:
    """`valued` names the options that take a value. With `leading`, options end at the first operand."""

    def __init__(self, words: list[str], valued: str = "", *, leading: bool = False) -> None:
        self.options: dict[str, str] = {}
        self.operands: list[str] = []
        self.after_dashes: list[str] = []
        takes_value, rest = valued.split(), iter(words)
        for word in rest:
            if word == "--":
                self.after_dashes = list(rest)
                self.operands += self.after_dashes
            elif word.startswith("--") or word in takes_value:
                name, equals, value = word.partition("=")
                self.options[name] = next(rest, "") if name in takes_value and not equals else value
            elif word.startswith("-") and word != "-":
                for end, letter in enumerate(word[1:], 2):
                    self.options[f"-{letter}"] = ""
                    if f"-{letter}" in takes_value:
                        self.options[f"-{letter}"] = word[end:] or next(rest, "")
                        break
            else:
                self.operands += [word, *rest] if leading else [word]

    def has(self, names: str) -> bool:
        return not self.options.keys().isdisjoint(names.split())

    def value(self, names: str) -> str:
        return next((self.options[name] for name in names.split() if name in self.options), "")
