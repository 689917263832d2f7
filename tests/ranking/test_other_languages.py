from fltool.domain.ranking import Status
from fltool.pipeline import Request, localize
from tests.inputs.projects import write

REPORT = """<testsuite name="shop.TillTest"><testcase classname="shop.TillTest" name="adds">
<failure type="java.lang.AssertionError">java.lang.AssertionError: no
\tat shop.TillTest.adds(TillTest.kt:4)</failure></testcase></testsuite>"""


def test_a_project_with_no_java_gets_its_failures_and_causes(tmp_path):
    write(tmp_path, "src/main/kotlin/shop/Till.kt", "package shop\nclass Till\n")
    write(tmp_path, "src/test/kotlin/shop/TillTest.kt", "package shop\nclass TillTest\n")
    write(tmp_path, "build/test-results/test/TEST-shop.TillTest.xml", REPORT)
    ranking = localize(Request(tmp_path))
    assert ranking.status is Status.ABSTAINED
    assert [cause.tests for cause in ranking.causes] == [("shop.TillTest::adds",)]
