<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" version="3.0.2" name="com.example.billing.MoneyTest" time="1.607" tests="6" errors="0" skipped="0" failures="0" flakes="0">
  <testcase name="adds" classname="com.example.billing.MoneyTest" time="0.019"/>
  <testcase name="printsCents" classname="com.example.billing.MoneyTest" time="0.015"/>
  <testcase name="refusesAShareOfNothing" classname="com.example.billing.MoneyTest" time="0.043"/>
  <testcase name="roundsShares(String, long, long, String)[1]" classname="com.example.billing.MoneyTest" time="0.255"/>
  <testcase name="roundsShares(String, long, long, String)[2]" classname="com.example.billing.MoneyTest" time="0.007"/>
  <testcase name="roundsShares(String, long, long, String)[3]" classname="com.example.billing.MoneyTest" time="0.01"/>
</testsuite>