<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="The sale" tests="3" skipped="0" failures="2" errors="0" timestamp="2027-01-04T20:29:44.390Z" time="0.215">
  <properties/>
  <testcase name="A discount" classname="feature_classpath_till/sale.feature" time="0.174">
    <failure message="org.opentest4j.AssertionFailedError: expected: &lt;90&gt; but was: &lt;110&gt;" type="org.opentest4j.AssertionFailedError">org.opentest4j.AssertionFailedError: expected: &lt;90&gt; but was: &lt;110&gt;
	at till.Steps.leaves(Steps.java:6)
	at ✽.10 percent off leaves 90(classpath:till/sale.feature:3)
</failure>
  </testcase>
  <testcase name="A discount" classname="feature_classpath_till/sale.feature" time="0.006"/>
  <testcase name="A discount" classname="feature_classpath_till/sale.feature" time="0.01">
    <failure message="org.opentest4j.AssertionFailedError: expected: &lt;80&gt; but was: &lt;120&gt;" type="org.opentest4j.AssertionFailedError">org.opentest4j.AssertionFailedError: expected: &lt;80&gt; but was: &lt;120&gt;
	at till.Steps.leaves(Steps.java:6)
	at ✽.20 percent off leaves 80(classpath:till/sale.feature:7)
</failure>
  </testcase>
  <system-out><![CDATA[]]></system-out>
  <system-err><![CDATA[]]></system-err>
</testsuite>
