import pytest

from pytest_baseline.model.errors import ReportError
from pytest_baseline.model.results import Counts

TRX = """<TestRun xmlns="http://microsoft.com/schemas/VisualStudio/TeamTest/2010"><Results>
<UnitTestResult testId="1" testName="Shop.Cart.Adds" outcome="Timeout" duration="00:01:02.5">
  <Output><ErrorInfo><Message>too slow</Message></ErrorInfo></Output></UnitTestResult>
<UnitTestResult testId="1" testName="Ships" outcome="NotExecuted"/>
<UnitTestResult testId="1" testName="Rows" outcome="Failed"><InnerResults>
  <UnitTestResult testId="1" testName="Rows (1)" outcome="Passed"/>
  <UnitTestResult testId="1" testName="Rows (2)" outcome="Failed"/></InnerResults></UnitTestResult>
</Results><TestDefinitions><UnitTest id="1"><TestMethod className="Shop.Cart, Shop, Version=1.0"/></UnitTest>
</TestDefinitions><ResultSummary outcome="Failed"><Counters total="9"/></ResultSummary></TestRun>"""


def test_trx(results, outcomes):
    assert outcomes(TRX) == {
        "Shop.Cart::Adds": "failed",
        "Shop.Cart::Ships": "skipped",
        "Shop.Cart::Rows (1)": "passed",
        "Shop.Cart::Rows (2)": "failed",
    }
    assert results(TRX).seconds == {"Shop.Cart::Adds": 62.5}
    assert results(TRX).failures["Shop.Cart::Adds"].message == "too slow"


def test_an_aborted_trx_run_is_refused(results):
    with pytest.raises(ReportError, match="aborted"):
        results(TRX.replace('ResultSummary outcome="Failed"', 'ResultSummary outcome="Aborted"'))


def test_nunit_3(results):
    read = results("""<test-run><test-suite name="Cart" result="Failed" site="TearDown"><failure/>
    <test-case name="Adds(1.5)" fullname="Shop.Cart.Adds(1.5)" result="Failed" label="Error"><failure/></test-case>
    <test-case name="Ships" fullname="Shop.Cart.Ships" result="Inconclusive"/></test-suite></test-run>""")
    assert read.cases == {"Shop.Cart::Adds(1.5)": {"": "failed"}, "Shop.Cart::Ships": {"": "skipped"}}
    assert read.parts == {"Cart::(teardown)": {"": "error"}}


@pytest.mark.parametrize(
    ("attributes", "status"),
    [
        ('executed="True" result="Success" success="True"', "passed"),
        ('executed="True" result="Inconclusive" success="False"', "skipped"),
        ('executed="False" result="NotRunnable"', "failed"),
        ('executed="True" success="True"', "passed"),
        ('executed="True" success="False"', "failed"),
        ('executed="true" success="true"', "passed"),
        ('executed="True"', "passed"),
        ('executed="False"', "skipped"),
    ],
)
def test_nunit_2(outcomes, attributes, status):
    case = f'<test-case name="Cart.Adds" {attributes}/>'
    assert outcomes(f"<test-results><test-suite><results>{case}</results></test-suite></test-results>") == {
        "Cart.Adds": status
    }


def test_xunit(results):
    read = results("""<assemblies><assembly><errors><error type="test-class-cleanup" name="Cart"/></errors><collection>
    <test name="Cart.Adds" type="Cart" result="Pass"/><test name="Cart.Ships" type="Cart" result="NotRun"/>
    <test name="Cart.Pays" type="Cart" result="Fail"><failure><message>declined</message></failure></test>
    </collection></assembly></assemblies>""")
    assert read.counts == Counts(passed=1, failed=1, skipped=1)
    assert read.failures["Cart::Pays"].message == "declined"
    assert read.parts == {"Cart::(test-class-cleanup)": {"": "error"}}
