<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="when empty" tests="3" skipped="0" failures="2" errors="0" timestamp="2027-01-02T14:26:29" time="6.037">
  <properties/>
  <testcase name="has no average" classname="shop.CartTest$Empty" time="0.001">
    <failure message="java.lang.ArithmeticException: / by zero" type="java.lang.ArithmeticException">java.lang.ArithmeticException: / by zero
	at shop.Cart.average(Cart.java:19)
	at shop.CartTest$Empty.hasNoAverage(CartTest.java:54)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
</failure>
  </testcase>
  <testcase name="costsNothing()" classname="shop.CartTest$Empty" time="0.001"/>
  <testcase name="has no average" classname="shop.CartTest$Empty" time="0.011">
    <failure message="java.lang.ArithmeticException: / by zero" type="java.lang.ArithmeticException">java.lang.ArithmeticException: / by zero
	at shop.Cart.average(Cart.java:19)
	at shop.CartTest$Empty.hasNoAverage(CartTest.java:54)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
</failure>
  </testcase>
  <system-out><![CDATA[]]></system-out>
  <system-err><![CDATA[]]></system-err>
</testsuite>
