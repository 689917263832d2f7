package till;

import org.junit.platform.suite.api.*;

@Suite @IncludeEngines("cucumber") @SelectPackages("till")
@ConfigurationParameter(key = "cucumber.glue", value = "till")
class FeaturesTest {}
