<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" version="3.0.2" name="till.SetUpTest" time="0.001" tests="1" errors="1" skipped="0" failures="0">
  <testcase name="" classname="till.SetUpTest" time="0.001">
    <error message="a price cannot be negative" type="java.lang.IllegalArgumentException"><![CDATA[java.lang.IllegalArgumentException: a price cannot be negative
	at till.Price.check(Price.java:18)
	at till.SetUpTest.open(SetUpTest.java:8)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
]]></error>
  </testcase>
</testsuite>