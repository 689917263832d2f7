<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" version="3.0.2" name="com.example.billing.InvoiceTest" time="1.449" tests="2" errors="0" skipped="0" failures="0" flakes="0">
  <testcase name="refusesAnEmptyLine" classname="com.example.billing.InvoiceTest" time="0.622"/>
  <testcase name="taxesTheSumOfItsLines" classname="com.example.billing.InvoiceTest" time="0.367"/>
</testsuite>