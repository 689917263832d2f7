<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" version="3.0.2" name="com.example.billing.BillingTest" time="0.108" tests="5" errors="0" skipped="0" failures="1">
  <testcase name="renewsAMonthlyPlan" classname="com.example.billing.BillingTest" time="0.049"/>
  <testcase name="renewsAYearlyPlan" classname="com.example.billing.BillingTest" time="0.006"/>
  <testcase name="upgradesAMonthlyPlan" classname="com.example.billing.BillingTest" time="0.003"/>
  <testcase name="refundsAYearlyPlanCancelledInMarch" classname="com.example.billing.BillingTest" time="0.006">
    <failure message="expected: &lt;-287.00 EUR&gt; but was: &lt;-12.00 EUR&gt;" type="org.opentest4j.AssertionFailedError"><![CDATA[org.opentest4j.AssertionFailedError: expected: <-287.00 EUR> but was: <-12.00 EUR>
	at org.junit.jupiter.api.AssertionFailureBuilder.build(AssertionFailureBuilder.java:151)
	at org.junit.jupiter.api.AssertionFailureBuilder.buildAndThrow(AssertionFailureBuilder.java:132)
	at org.junit.jupiter.api.AssertEquals.failNotEqual(AssertEquals.java:197)
	at org.junit.jupiter.api.AssertEquals.assertEquals(AssertEquals.java:182)
	at org.junit.jupiter.api.AssertEquals.assertEquals(AssertEquals.java:177)
	at org.junit.jupiter.api.Assertions.assertEquals(Assertions.java:1145)
	at com.example.billing.BillingTest.refundsAYearlyPlanCancelledInMarch(BillingTest.java:39)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
]]></failure>
  </testcase>
  <testcase name="refusesToChangeFromMonthlyToYearly" classname="com.example.billing.BillingTest" time="0.008"/>
</testsuite>