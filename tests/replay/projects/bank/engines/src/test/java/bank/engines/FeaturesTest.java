package bank.engines;

import org.junit.platform.suite.api.ConfigurationParameter;
import org.junit.platform.suite.api.IncludeEngines;
import org.junit.platform.suite.api.SelectClasspathResource;
import org.junit.platform.suite.api.Suite;

@Suite
@IncludeEngines("cucumber")
@SelectClasspathResource("fees.feature")
@ConfigurationParameter(key = "cucumber.glue", value = "bank.engines")
@ConfigurationParameter(key = "cucumber.plugin", value = "json:target/cucumber.json")
class FeaturesTest {}
