<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="till.Contract$Discounts" tests="1" skipped="0" failures="0" errors="0" timestamp="2027-01-04T20:29:39.548Z" time="0.001">
  <properties/>
  <testcase name="neverRaise()" classname="till.Contract$Discounts" time="0.0"/>
  <system-out><![CDATA[]]></system-out>
  <system-err><![CDATA[]]></system-err>
</testsuite>
