<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="till.SetUpTest" tests="1" skipped="0" failures="1" errors="0" timestamp="2027-01-04T20:29:43.142Z" time="0.002">
  <properties/>
  <testcase name="initializationError" classname="till.SetUpTest" time="0.0">
    <failure message="java.lang.IllegalArgumentException: a price cannot be negative" type="java.lang.IllegalArgumentException">java.lang.IllegalArgumentException: a price cannot be negative
	at till.Price.check(Price.java:18)
	at till.SetUpTest.open(SetUpTest.java:8)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
</failure>
  </testcase>
  <system-out><![CDATA[]]></system-out>
  <system-err><![CDATA[]]></system-err>
</testsuite>
