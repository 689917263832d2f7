<?xml version="1.0" encoding="UTF-8" ?>
<testsuite errors="1" failures="0" name="text.WordsTest" skipped="1" tests="3" time="0.259" timestamp="2027-01-02T14:26:53">
  <testcase classname="text.WordsTest" name="findsTheLastWord" time="0.003">
    <error message="Index 2 out of bounds for length 2" type="java.lang.ArrayIndexOutOfBoundsException">java.lang.ArrayIndexOutOfBoundsException: Index 2 out of bounds for length 2
	at text.Words.last(Unknown Source)
	at text.WordsTest.findsTheLastWord(Unknown Source)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke(NativeMethodAccessorImpl.java:77)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
</error>
  </testcase>
  <testcase classname="text.WordsTest" name="refusesNull" time="0.001" />
  <testcase classname="text.WordsTest" name="handlesTabs" time="0.0">
    <skipped />
  </testcase>
  <system-out><![CDATA[]]></system-out>
  <system-err><![CDATA[]]></system-err>
</testsuite>
