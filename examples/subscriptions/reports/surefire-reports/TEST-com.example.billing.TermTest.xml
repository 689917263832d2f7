<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" version="3.0.2" name="com.example.billing.TermTest" time="0.029" tests="3" errors="0" skipped="0" failures="0">
  <testcase name="excludesItsEnd" classname="com.example.billing.TermTest" time="0.011"/>
  <testcase name="aLeapYearIsLonger" classname="com.example.billing.TermTest" time="0.002"/>
  <testcase name="doesNotDriftAfterFebruary" classname="com.example.billing.TermTest" time="0.004"/>
</testsuite>