<?xml version="1.0" encoding="UTF-8" ?>
<testsuite errors="1" failures="0" name="text.ExitTest" skipped="0" tests="1" time="0.0" timestamp="2027-01-02T14:26:53">
  <testcase classname="text.ExitTest" name="exits" time="0.0">
    <error message="Forked Java VM exited abnormally. Please note the time in the report does not reflect the time until the VM exit." type="junit.framework.AssertionFailedError">junit.framework.AssertionFailedError: Forked Java VM exited abnormally. Please note the time in the report does not reflect the time until the VM exit.
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke(NativeMethodAccessorImpl.java:77)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
</error>
  </testcase>
</testsuite>
