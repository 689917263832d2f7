package till.five;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.InputStream;
import java.lang.reflect.Member;
import java.net.URL;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import till.Broken;
import till.Rates;
import till.Till;

@TestMethodOrder(MethodOrderer.MethodName.class)
class FiveTest {
    @BeforeAll
    static void open() {
        Till.open();
    }

    @BeforeEach
    void prepare() {
        Till.prepare();
    }

    @Test
    void aFirstUseOfRates() {
        assertEquals(19, Rates.standard());
    }

    @Test
    @DisplayName("the standard rate is 20%")
    void laterUseOfRates() {
        assertEquals(20, Rates.standard());
    }

    @Test
    void testAdds() {
        assertEquals(3, Till.add(1, 2));
        assertEquals("wide", Till.label(true));
    }

    @Test
    void testThrows() {
        Till.third(new int[0]);
    }

    @Test
    void steps() {
        Till.add(1, 1); // step-one
        Till.label(false); // step-two
        assertEquals(0, Till.add(2, 2)); // step-three
    }

    @Test
    void initializerThrows() {
        assertEquals(10, Broken.LIMIT);
    }

    @Test
    void overflows() {
        Till.recurse(0);
    }

    @Test
    void assumes() {
        Assumptions.assumeTrue(false);
    }

    @Test
    void childJvmIsSilent() throws Exception {
        String java = System.getProperty("java.home") + "/bin/java";
        Process child = new ProcessBuilder(java, "-version").start();
        try (InputStream errors = child.getErrorStream()) {
            assertEquals(false, errors.read() == 'P', "Picked up JAVA_TOOL_OPTIONS");
        }
        child.waitFor();
    }

    @Test
    void classesAndResourcesLookTheSame() {
        assertEquals(0, besideJacocos(Till.class.getDeclaredFields()));
        assertEquals(2, besideJacocos(Rates.class.getDeclaredMethods()));
        URL manifest = ClassLoader.getSystemResource("META-INF/MANIFEST.MF");
        assertNull(manifest.toString().contains("fltool-recorder") ? manifest : null);
    }

    private static long besideJacocos(Member[] members) {
        return Stream.of(members).filter(member -> !member.getName().startsWith("$jacoco")).count();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 0})
    void isZero(int number) {
        assertEquals(0, Till.add(number, 0));
    }

    @RepeatedTest(2)
    void repeated() {
        Till.add(0, 0);
    }

    @TestFactory
    Stream<DynamicTest> dynamic() {
        return Stream.of(dynamicTest("adds", () -> Till.add(1, 2)), dynamicTest("jams", Till::jam));
    }

    @Nested
    class Inside {
        @Test
        void nested() {
            assertEquals(0, Till.inner());
        }
    }
}
