"""Finds the reader for a report, and turns whatever is wrong with the file into one line."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from json import JSONDecodeError
from typing import Any

from lxml import etree

from ..hookspecs import hooks
from .coverage import cobertura, goprofile, istanbul, jacoco, lcov
from .lint import checkstyle, clippy, eslint, mypy, ruff, sarif
from .reader import Reader, Record
from .report import Report
from .room import Refused
from .runs import ctrf, gotest, jest, junit, libtest, nunit, tap, trx, xunit

# The first to recognise a report reads it, so plain text, which can quote any other format, comes first.
_BUILT_IN = (
    *(libtest, tap, gotest, jest, ctrf, junit, trx, nunit, xunit),
    *(lcov, goprofile, istanbul, cobertura, jacoco),
    *(sarif, clippy, eslint, ruff, mypy, checkstyle),
)


def read(report: Report, kind: type[Reader[Record]]) -> Iterator[Record]:
    reader = _reader_for(report, kind)
    try:
        yield from reader.read(report)
    except (etree.XMLSyntaxError, JSONDecodeError) as error:
        if getattr(error, "code", None) == etree.ErrorTypes.ERR_NO_MEMORY:
            raise MemoryError from error
        raise report.cut_off(error.msg) from error
    except Refused as error:
        raise report.error(*error.args) from error
    except RecursionError as error:
        raise report.too_deep() from error
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise report.cut_off(f"not valid {reader.name}: {error!r}") from error


@cache
def _readers() -> list[Reader[Any]]:
    return list(hooks(*_BUILT_IN).baseline_report_reader())


def _reader_for(report: Report, kind: type[Reader[Record]]) -> Reader[Record]:
    if not report.head.strip():
        raise report.error("is empty", "check that the command writes its report there")
    wanted = [reader for reader in _readers() if isinstance(reader, kind)]
    for reader in wanted:
        if reader.recognises(report):
            return reader
    fix = f"write one of: {', '.join(reader.name for reader in wanted)}"
    for other in _readers():
        if other.recognises(report):
            raise report.error(f"is a {other.kind} report ({other.name}), not a {kind.kind} report", fix)
    raise report.error(f"is in no known {kind.kind} format", fix)
