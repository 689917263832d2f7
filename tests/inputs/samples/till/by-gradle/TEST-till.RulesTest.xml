<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="till.RulesTest" tests="1" skipped="0" failures="1" errors="0" timestamp="2027-01-04T20:29:44.628Z" time="5.422">
  <properties/>
  <testcase name="quiet" classname="till.RulesTest" time="5.414">
    <failure message="java.lang.AssertionError: Architecture Violation [Priority: MEDIUM] - Rule 'no classes should access standard streams' was violated (1 times):&#10;Method &lt;till.Price.log(int)&gt; gets field &lt;java.lang.System.out&gt; in (Price.java:23)" type="java.lang.AssertionError">java.lang.AssertionError: Architecture Violation [Priority: MEDIUM] - Rule 'no classes should access standard streams' was violated (1 times):
Method &lt;till.Price.log(int)&gt; gets field &lt;java.lang.System.out&gt; in (Price.java:23)
	at com.tngtech.archunit.lang.ArchRule$Assertions.assertNoViolation(ArchRule.java:94)
	at com.tngtech.archunit.lang.ArchRule$Assertions.check(ArchRule.java:86)
	at com.tngtech.archunit.lang.ArchRule$Factory$SimpleArchRule.check(ArchRule.java:165)
	at com.tngtech.archunit.lang.syntax.ObjectsShouldInternal.check(ObjectsShouldInternal.java:81)
	at com.tngtech.archunit.junit.internal.ArchUnitTestDescriptor$ArchUnitRuleDescriptor.execute(ArchUnitTestDescriptor.java:168)
	at com.tngtech.archunit.junit.internal.ArchUnitTestDescriptor$ArchUnitRuleDescriptor.execute(ArchUnitTestDescriptor.java:151)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
</failure>
  </testcase>
  <system-out><![CDATA[]]></system-out>
  <system-err><![CDATA[]]></system-err>
</testsuite>
