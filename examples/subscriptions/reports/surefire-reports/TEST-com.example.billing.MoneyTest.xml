<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" version="3.0.2" name="com.example.billing.MoneyTest" time="0.214" tests="6" errors="0" skipped="0" failures="0">
  <testcase name="adds" classname="com.example.billing.MoneyTest" time="0.017"/>
  <testcase name="printsCents" classname="com.example.billing.MoneyTest" time="0.0"/>
  <testcase name="refusesAShareOfNothing" classname="com.example.billing.MoneyTest" time="0.01"/>
  <testcase name="roundsShares(String, long, long, String)[1]" classname="com.example.billing.MoneyTest" time="0.024"/>
  <testcase name="roundsShares(String, long, long, String)[2]" classname="com.example.billing.MoneyTest" time="0.002"/>
  <testcase name="roundsShares(String, long, long, String)[3]" classname="com.example.billing.MoneyTest" time="0.001"/>
</testsuite>