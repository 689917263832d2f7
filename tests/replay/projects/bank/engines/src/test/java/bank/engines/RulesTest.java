package bank.engines;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;

import com.tngtech.archunit.junit.AnalyzeClasses;
import com.tngtech.archunit.junit.ArchTest;
import com.tngtech.archunit.lang.ArchRule;

@AnalyzeClasses(packages = "bank.core")
class RulesTest {
    @ArchTest
    static final ArchRule allAreInterfaces = classes().should().beInterfaces();

    @ArchTest
    static final ArchRule allArePublic = classes().should().bePublic();
}
