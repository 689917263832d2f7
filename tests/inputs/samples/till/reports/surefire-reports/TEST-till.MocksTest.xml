<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" version="3.0.2" name="till.MocksTest" time="0.738" tests="2" errors="0" skipped="0" failures="2">
  <testcase name="otherArguments" classname="till.MocksTest" time="0.721">
    <failure message="&#10;Argument(s) are different! Wanted:&#10;bank.charge(5);&#10;-&gt; at till.MocksTest.otherArguments(MocksTest.java:14)&#10;Actual invocations have different arguments:&#10;bank.charge(6);&#10;-&gt; at till.Checkout.pay(Checkout.java:8)&#10;" type="Argument(s) are different! Wanted"><![CDATA[Argument(s) are different! Wanted:
bank.charge(5);
-> at till.MocksTest.otherArguments(MocksTest.java:14)
Actual invocations have different arguments:
bank.charge(6);
-> at till.Checkout.pay(Checkout.java:8)

	at till.MocksTest.otherArguments(MocksTest.java:14)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
]]></failure>
  </testcase>
  <testcase name="neverWanted" classname="till.MocksTest" time="0.003">
    <failure message="&#10;No interactions wanted here:&#10;-&gt; at till.MocksTest.neverWanted(MocksTest.java:19)&#10;But found these interactions on mock &apos;bank&apos;:&#10;-&gt; at till.Checkout.pay(Checkout.java:8)&#10;Actually, above is the only interaction with this mock." type="org.mockito.exceptions.verification.NoInteractionsWanted"><![CDATA[org.mockito.exceptions.verification.NoInteractionsWanted: 

No interactions wanted here:
-> at till.MocksTest.neverWanted(MocksTest.java:19)
But found these interactions on mock 'bank':
-> at till.Checkout.pay(Checkout.java:8)
Actually, above is the only interaction with this mock.
	at till.MocksTest.neverWanted(MocksTest.java:19)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
]]></failure>
  </testcase>
</testsuite>