<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" version="3.0.2" name="till.NoSaleTest" time="0.007" tests="0" errors="0" skipped="0" failures="0">
  <testcase name="neverRaise" classname="till.Contract$Discounts" time="0.001"/>
</testsuite>