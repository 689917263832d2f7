package till;

import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.*;

abstract class Contract {
    abstract int percent();

    @Nested class Discounts {
        @Test void neverRaise() { assertTrue(new Price().discount(100, percent()) <= 100); }
    }
}
