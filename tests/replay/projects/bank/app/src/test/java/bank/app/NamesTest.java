package bank.app;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import bank.core.Fees;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

abstract class Contract {
    abstract int amount();

    @Nested
    class Inherited {
        @Test
        void staysAboveNothing() {
            assertNotEquals(0, Fees.withFee(amount()));
        }
    }
}

@DisplayName("Names of all kinds")
class NamesTest extends Contract {
    @Override
    int amount() {
        return 1;
    }

    @Test
    @DisplayName("has a name of its own")
    void named() {
        assertEquals(2, Fees.withFee(1));
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 1, 3})
    void rows(int amount) {
        assertNotEquals(0, Fees.withFee(amount));
    }
}
