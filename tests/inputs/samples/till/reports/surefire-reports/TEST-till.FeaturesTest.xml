<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" version="3.0.2" name="till.FeaturesTest" time="0.2" tests="5" errors="0" skipped="0" failures="3">
  <testcase name="A discount" classname="FeaturesTest" time="0.07">
    <failure message="expected: &lt;90&gt; but was: &lt;110&gt;" type="org.opentest4j.AssertionFailedError"><![CDATA[org.opentest4j.AssertionFailedError: expected: <90> but was: <110>
	at till.Steps.leaves(Steps.java:6)
	at ✽.10 percent off leaves 90(classpath:till/sale.feature:3)
]]></failure>
  </testcase>
  <testcase name="A discount" classname="FeaturesTest" time="0.003"/>
  <testcase name="A discount" classname="FeaturesTest" time="0.001">
    <failure message="expected: &lt;80&gt; but was: &lt;120&gt;" type="org.opentest4j.AssertionFailedError"><![CDATA[org.opentest4j.AssertionFailedError: expected: <80> but was: <120>
	at till.Steps.leaves(Steps.java:6)
	at ✽.20 percent off leaves 80(classpath:till/sale.feature:7)
]]></failure>
  </testcase>
  <testcase name="Example #1.1" classname="FeaturesTest" time="0.001"/>
  <testcase name="Example #1.2" classname="FeaturesTest" time="0.001">
    <failure message="expected: &lt;95&gt; but was: &lt;105&gt;" type="org.opentest4j.AssertionFailedError"><![CDATA[org.opentest4j.AssertionFailedError: expected: <95> but was: <105>
	at till.Steps.leaves(Steps.java:6)
	at ✽.5 percent off leaves 95(classpath:till/sale.feature:9)
]]></failure>
  </testcase>
</testsuite>