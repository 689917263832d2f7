<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" version="3.0.2" name="till.RulesTest" time="2.913" tests="1" errors="0" skipped="0" failures="1">
  <testcase name="quiet" classname="RulesTest" time="2.908">
    <failure message="Architecture Violation [Priority: MEDIUM] - Rule &apos;no classes should access standard streams&apos; was violated (1 times):&#10;Method &lt;till.Price.log(int)&gt; gets field &lt;java.lang.System.out&gt; in (Price.java:23)" type="java.lang.AssertionError"><![CDATA[java.lang.AssertionError: 
Architecture Violation [Priority: MEDIUM] - Rule 'no classes should access standard streams' was violated (1 times):
Method <till.Price.log(int)> gets field <java.lang.System.out> in (Price.java:23)
	at com.tngtech.archunit.lang.ArchRule$Assertions.assertNoViolation(ArchRule.java:94)
	at com.tngtech.archunit.lang.ArchRule$Assertions.check(ArchRule.java:86)
	at com.tngtech.archunit.lang.ArchRule$Factory$SimpleArchRule.check(ArchRule.java:165)
	at com.tngtech.archunit.lang.syntax.ObjectsShouldInternal.check(ObjectsShouldInternal.java:81)
	at com.tngtech.archunit.junit.internal.ArchUnitTestDescriptor$ArchUnitRuleDescriptor.execute(ArchUnitTestDescriptor.java:168)
	at com.tngtech.archunit.junit.internal.ArchUnitTestDescriptor$ArchUnitRuleDescriptor.execute(ArchUnitTestDescriptor.java:151)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
]]></failure>
  </testcase>
</testsuite>