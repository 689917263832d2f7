package till;

import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@DisplayName("Prices (at the till)")
class NamesTest {
    @Test @DisplayName("takes a tenth off") void tenth() { assertEquals(90, new Price().discount(100, 10)); }

    @ParameterizedTest @ValueSource(ints = {0, 7}) void discounts(int n) { assertEquals(100 - n, new Price().discount(100, n)); }

    @ParameterizedTest @ValueSource(ints = {0, 7}) void taxes(int n) { assertEquals(n, new Price().tax(5 * n)); }

    @Nested @DisplayName("with no discount") class Plain {
        @Test void same() { assertEquals(1, new Price().discount(1, 0)); }
        @Test void half() { assertEquals(50, new Price().discount(100, 50)); }
    }
}
