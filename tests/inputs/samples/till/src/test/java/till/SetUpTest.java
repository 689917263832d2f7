package till;

import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.*;

class SetUpTest {
    @BeforeAll static void open() { new Price().check(-1); }
    @Test void one() {}
    @Test void two() {}
}
