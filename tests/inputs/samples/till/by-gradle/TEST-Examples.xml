<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="Examples" tests="2" skipped="0" failures="1" errors="0" timestamp="2027-01-04T20:29:44.606Z" time="0.001">
  <properties/>
  <testcase name="Example #1.1" classname="Examples" time="0.0"/>
  <testcase name="Example #1.2" classname="Examples" time="0.001">
    <failure message="org.opentest4j.AssertionFailedError: expected: &lt;95&gt; but was: &lt;105&gt;" type="org.opentest4j.AssertionFailedError">org.opentest4j.AssertionFailedError: expected: &lt;95&gt; but was: &lt;105&gt;
	at till.Steps.leaves(Steps.java:6)
	at ✽.5 percent off leaves 95(classpath:till/sale.feature:9)
</failure>
  </testcase>
  <system-out><![CDATA[]]></system-out>
  <system-err><![CDATA[]]></system-err>
</testsuite>
