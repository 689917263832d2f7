<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" version="3.0.2" name="com.example.billing.TermTest" time="0.631" tests="4" errors="0" skipped="0" failures="1" flakes="0">
  <testcase name="excludesItsEnd" classname="com.example.billing.TermTest" time="0.199"/>
  <testcase name="aLeapYearIsLonger" classname="com.example.billing.TermTest" time="0.043"/>
  <testcase name="unusedDaysReachToTheEndOfTheYear" classname="com.example.billing.TermTest" time="0.117">
    <failure message="expected: &lt;287&gt; but was: &lt;12&gt;" type="org.opentest4j.AssertionFailedError"><![CDATA[org.opentest4j.AssertionFailedError: expected: <287> but was: <12>
	at org.junit.jupiter.api.Assertions.assertEquals(Assertions.java:673)
	at com.example.billing.TermTest.unusedDaysReachToTheEndOfTheYear(TermTest.java:32)
]]></failure>
  </testcase>
  <testcase name="doesNotDriftAfterFebruary" classname="com.example.billing.TermTest" time="0.045"/>
</testsuite>