<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" version="3.0.2" name="com.example.billing.BillingTest" time="0.36" tests="5" errors="0" skipped="0" failures="1" flakes="0">
  <testcase name="renewsAMonthlyPlan" classname="com.example.billing.BillingTest" time="0.059"/>
  <testcase name="renewsAYearlyPlan" classname="com.example.billing.BillingTest" time="0.044"/>
  <testcase name="upgradesAMonthlyPlan" classname="com.example.billing.BillingTest" time="0.042"/>
  <testcase name="refundsAYearlyPlanCancelledInMarch" classname="com.example.billing.BillingTest" time="0.058">
    <failure message="expected: &lt;-287.00 EUR&gt; but was: &lt;-12.00 EUR&gt;" type="org.opentest4j.AssertionFailedError"><![CDATA[org.opentest4j.AssertionFailedError: expected: <-287.00 EUR> but was: <-12.00 EUR>
	at org.junit.jupiter.api.Assertions.assertEquals(Assertions.java:1199)
	at com.example.billing.BillingTest.refundsAYearlyPlanCancelledInMarch(BillingTest.java:39)
]]></failure>
  </testcase>
  <testcase name="refusesToChangeFromMonthlyToYearly" classname="com.example.billing.BillingTest" time="0.028"/>
</testsuite>