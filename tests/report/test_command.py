from harness import BASELINE, FEE_TESTS, PROTOCOL

from pytest_baseline.gate.report import report

FOREIGN = """<TestingBaseline>
  <Metadata><LastUpdated>2026-03-02</LastUpdated><BaselineId>BL-002</BaselineId></Metadata>
  <Backend><UnitTests><Passed>1,204</Passed><Failed>3</Failed></UnitTests></Backend>
  <Frontend><BuildArtifacts><TotalSizeMB>2.5</TotalSizeMB></BuildArtifacts></Frontend>
  <Changelog>
    <Entry><BaselineId>BL-001</BaselineId><Date>2026-01-05</Date><Reason>Began</Reason></Entry>
    <Entry><BaselineId>BL-002</BaselineId><Date>2026-03-02</Date><Reason>Added search</Reason></Entry>
  </Changelog>
</TestingBaseline>"""


def course(project):
    history = report(str(project.root))["history"]
    return [(point["id"], point["tiers"]["unit"]["tests"]["passed"]) for point in history if point["tiers"]]


def test_a_verdict_is_reported_and_then_called_stale(gated):
    gated.break_the_cap()
    gated.replace(FEE_TESTS, "== 20", "== 25")
    gated.gate("eval")
    assert gated.cli("report", "--format", "HTML").stdout == "OK  wrote .baseline/report.html\n"
    assert "<title>REVIEW: 1 changed expectation" in gated.read(".baseline/report.html")
    done = gated.cli("report", cwd="tests")
    assert done.returncode == 0
    assert "REVIEW: 1 changed expectation against BL-001" in done.stdout.splitlines()[0]
    assert "+    assert late_fee(90) == 25" in done.stdout

    gated.append(FEE_TESTS, "# edited\n")
    signal = gated.gate("report", "-o", "out/gate.HTML")
    assert (signal["decision"], signal["last_decision"], signal["fresh"]) == (None, "REVIEW", False)
    for text in (gated.read("out/gate.HTML"), gated.cli("report").stdout):
        assert "STALE: the last verdict, REVIEW, is stale: the working tree has changed" in text
        assert "test_fee_is_capped" in text


def test_with_no_verdict_the_baseline_is_shown(gated):
    assert gated.cli("report", "-o", "out/gate.md").returncode == 0
    assert gated.read("out/gate.md").startswith("## NO VERDICT")
    assert "| `unit` | 31 passed | 100.0% |" in gated.read("out/gate.md")


def test_a_baseline_of_opencode_auto_qcgates_is_shown(project):
    project.write(BASELINE, FOREIGN)

    printed = project.cli("report").stdout
    assert "| `all artifacts` | 2.5 MB |  |  |" in printed
    assert printed.count("Added search") == 1
    for text in (printed, project.cli("report", "--format", "html", "-o", "-").stdout):
        assert all(words in text for words in ("NO VERDICT", "1,204 passed", "2.5 MB", "Began", "Added search"))


def test_history_skips_broken_revisions_and_other_lineages(gated):
    first = gated.read(BASELINE)

    def version(number, passed):
        return first.replace("BL-001", f"BL-00{number}").replace("<Passed>31", f"<Passed>{passed}")

    for content in (version(2, 40), "<broken", version(3, 7).replace("<Lineage>", "<Lineage>f"), version(4, 50)):
        gated.write(BASELINE, content)
        gated.commit()
    gated.delete(BASELINE)
    gated.commit()
    gated.write(BASELINE, version(5, 60))
    assert course(gated) == [("BL-001", 31), ("BL-002", 40), ("BL-004", 50), ("BL-005", 60)]


def test_refusals_are_one_line(gated):
    before = gated.read(PROTOCOL)
    for output, words in ((PROTOCOL, "would replace"), ("tests", "tests: Is a directory")):
        done = gated.cli("report", "-o", output)
        assert (done.returncode, len(done.stderr.splitlines())) == (4, 1)
        assert words in done.stderr
    assert gated.read(PROTOCOL) == before
    gated.delete(BASELINE)
    assert "pytest-baseline init" in gated.gate("report")["summary"]
