package com.example.billing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MoneyTest {
    @Test
    void printsCents() {
        assertEquals("9.50 EUR", Money.of("9.5").toString());
    }

    @Test
    void adds() {
        assertEquals(Money.of("0.30"), Money.of("0.10").plus(Money.of("0.20")));
    }

    @ParameterizedTest
    @CsvSource({"10.00, 1, 3, 3.33", "10.00, 2, 3, 6.67", "0.01, 1, 2, 0.01"})
    void roundsShares(String amount, long part, long whole, String expected) {
        assertEquals(Money.of(expected), Money.of(amount).share(part, whole));
    }

    @Test
    void refusesAShareOfNothing() {
        assertThrows(IllegalArgumentException.class, () -> Money.of("1").share(1, 0));
    }
}
