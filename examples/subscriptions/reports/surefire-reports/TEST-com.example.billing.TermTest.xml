<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" version="3.0.2" name="com.example.billing.TermTest" time="0.13" tests="4" errors="0" skipped="0" failures="1">
  <testcase name="excludesItsEnd" classname="com.example.billing.TermTest" time="0.037"/>
  <testcase name="aLeapYearIsLonger" classname="com.example.billing.TermTest" time="0.002"/>
  <testcase name="unusedDaysReachToTheEndOfTheYear" classname="com.example.billing.TermTest" time="0.023">
    <failure message="expected: &lt;287&gt; but was: &lt;12&gt;" type="org.opentest4j.AssertionFailedError"><![CDATA[org.opentest4j.AssertionFailedError: expected: <287> but was: <12>
	at org.junit.jupiter.api.AssertionFailureBuilder.build(AssertionFailureBuilder.java:151)
	at org.junit.jupiter.api.AssertionFailureBuilder.buildAndThrow(AssertionFailureBuilder.java:132)
	at org.junit.jupiter.api.AssertEquals.failNotEqual(AssertEquals.java:197)
	at org.junit.jupiter.api.AssertEquals.assertEquals(AssertEquals.java:166)
	at org.junit.jupiter.api.AssertEquals.assertEquals(AssertEquals.java:161)
	at org.junit.jupiter.api.Assertions.assertEquals(Assertions.java:632)
	at com.example.billing.TermTest.unusedDaysReachToTheEndOfTheYear(TermTest.java:32)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
]]></failure>
  </testcase>
  <testcase name="doesNotDriftAfterFebruary" classname="com.example.billing.TermTest" time="0.008"/>
</testsuite>