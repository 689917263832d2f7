<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="till.RatesTest" tests="2" skipped="0" failures="2" errors="0" timestamp="2027-01-04T20:29:43.044Z" time="0.036">
  <properties/>
  <testcase name="first()" classname="till.RatesTest" time="0.035">
    <failure message="java.lang.ExceptionInInitializerError" type="java.lang.ExceptionInInitializerError">java.lang.ExceptionInInitializerError
	at till.RatesTest.first(RatesTest.java:9)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
Caused by: java.lang.NumberFormatException: For input string: &quot;20%&quot;
	at java.base/java.lang.NumberFormatException.forInputString(NumberFormatException.java:67)
	at java.base/java.lang.Integer.parseInt(Integer.java:668)
	at java.base/java.lang.Integer.parseInt(Integer.java:786)
	at till.Rates.parse(Rates.java:7)
	at till.Rates.&lt;clinit&gt;(Rates.java:4)
	... 4 more
</failure>
  </testcase>
  <testcase name="second()" classname="till.RatesTest" time="0.0">
    <failure message="java.lang.NoClassDefFoundError: Could not initialize class till.Rates" type="java.lang.NoClassDefFoundError">java.lang.NoClassDefFoundError: Could not initialize class till.Rates
	at till.RatesTest.second(RatesTest.java:10)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
Caused by: java.lang.ExceptionInInitializerError: Exception java.lang.NumberFormatException: For input string: &quot;20%&quot; [in thread &quot;Test worker&quot;]
	at java.base/java.lang.NumberFormatException.forInputString(NumberFormatException.java:67)
	at java.base/java.lang.Integer.parseInt(Integer.java:668)
	at java.base/java.lang.Integer.parseInt(Integer.java:786)
	at till.Rates.parse(Rates.java:7)
	at till.Rates.&lt;clinit&gt;(Rates.java:4)
	at till.RatesTest.first(RatesTest.java:9)
	... 3 more
</failure>
  </testcase>
  <system-out><![CDATA[]]></system-out>
  <system-err><![CDATA[]]></system-err>
</testsuite>
