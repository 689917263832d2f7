<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="till.MocksTest" tests="2" skipped="0" failures="2" errors="0" timestamp="2027-01-04T20:29:37.602Z" time="1.598">
  <properties/>
  <testcase name="otherArguments()" classname="till.MocksTest" time="1.537">
    <failure message="org.mockito.exceptions.verification.opentest4j.ArgumentsAreDifferent: &#10;Argument(s) are different! Wanted:&#10;bank.charge(5);&#10;-&gt; at till.MocksTest.otherArguments(MocksTest.java:14)&#10;Actual invocations have different arguments:&#10;bank.charge(6);&#10;-&gt; at till.Checkout.pay(Checkout.java:8)&#10;" type="org.mockito.exceptions.verification.opentest4j.ArgumentsAreDifferent">Argument(s) are different! Wanted:
bank.charge(5);
-&gt; at till.MocksTest.otherArguments(MocksTest.java:14)
Actual invocations have different arguments:
bank.charge(6);
-&gt; at till.Checkout.pay(Checkout.java:8)

	at till.MocksTest.otherArguments(MocksTest.java:14)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
</failure>
  </testcase>
  <testcase name="neverWanted()" classname="till.MocksTest" time="0.033">
    <failure message="org.mockito.exceptions.verification.NoInteractionsWanted: &#10;No interactions wanted here:&#10;-&gt; at till.MocksTest.neverWanted(MocksTest.java:19)&#10;But found these interactions on mock 'bank':&#10;-&gt; at till.Checkout.pay(Checkout.java:8)&#10;Actually, above is the only interaction with this mock." type="org.mockito.exceptions.verification.NoInteractionsWanted">org.mockito.exceptions.verification.NoInteractionsWanted: 
No interactions wanted here:
-&gt; at till.MocksTest.neverWanted(MocksTest.java:19)
But found these interactions on mock 'bank':
-&gt; at till.Checkout.pay(Checkout.java:8)
Actually, above is the only interaction with this mock.
	at till.MocksTest.neverWanted(MocksTest.java:19)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
</failure>
  </testcase>
  <system-out><![CDATA[]]></system-out>
  <system-err><![CDATA[]]></system-err>
</testsuite>
