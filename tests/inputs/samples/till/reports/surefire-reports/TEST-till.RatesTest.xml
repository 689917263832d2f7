<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" version="3.0.2" name="till.RatesTest" time="0.052" tests="2" errors="2" skipped="0" failures="0">
  <testcase name="first" classname="till.RatesTest" time="0.002">
    <error type="java.lang.ExceptionInInitializerError"><![CDATA[java.lang.ExceptionInInitializerError
	at till.RatesTest.first(RatesTest.java:9)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
Caused by: java.lang.NumberFormatException: For input string: "20%"
	at java.base/java.lang.NumberFormatException.forInputString(NumberFormatException.java:67)
	at java.base/java.lang.Integer.parseInt(Integer.java:668)
	at java.base/java.lang.Integer.parseInt(Integer.java:786)
	at till.Rates.parse(Rates.java:7)
	at till.Rates.<clinit>(Rates.java:4)
	... 4 more
]]></error>
  </testcase>
  <testcase name="second" classname="till.RatesTest" time="0.001">
    <error message="Could not initialize class till.Rates" type="java.lang.NoClassDefFoundError"><![CDATA[java.lang.NoClassDefFoundError: Could not initialize class till.Rates
	at till.RatesTest.second(RatesTest.java:10)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
Caused by: java.lang.ExceptionInInitializerError: Exception java.lang.NumberFormatException: For input string: "20%" [in thread "main"]
	at java.base/java.lang.NumberFormatException.forInputString(NumberFormatException.java:67)
	at java.base/java.lang.Integer.parseInt(Integer.java:668)
	at java.base/java.lang.Integer.parseInt(Integer.java:786)
	at till.Rates.parse(Rates.java:7)
	at till.Rates.<clinit>(Rates.java:4)
	at till.RatesTest.first(RatesTest.java:9)
	... 3 more
]]></error>
  </testcase>
</testsuite>