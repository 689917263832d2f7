package shop;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import java.io.File;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@DisplayName("A shopping cart")
class CartTest {
    @Test
    @DisplayName("adds up its \"prices\" (in cents)")
    void addsUp() {
        assertAll(() -> assertEquals(5, Carts.of(2, 3).total()), () -> assertEquals(2, Carts.of(2).total()));
    }

    @Test
    @DisplayName("works at the second try")
    void flickers() throws IOException {
        assertFalse(new File("build/tried").createNewFile());
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 7})
    void costsItsOnlyPrice(int price) {
        assertEquals(price, Carts.of(price).total());
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 7})
    void isNeverNegative(int price) {
        assertFalse(Carts.of(price).total() < 0);
    }

    @Test
    void printsInTime() {
        assertTimeoutPreemptively(Duration.ofMinutes(1), () -> Receipt.of(Carts.of()));
    }

    @Nested
    @DisplayName("when empty")
    class Empty {
        @Test
        @DisplayName("has no average")
        void hasNoAverage() {
            assertEquals(0, Carts.of().average());
        }

        @Test
        void costsNothing() {
            assertEquals(0, Carts.of().total());
        }
    }
}
