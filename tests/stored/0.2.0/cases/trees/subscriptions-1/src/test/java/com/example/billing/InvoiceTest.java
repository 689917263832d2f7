package com.example.billing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;

class InvoiceTest {
    @Test
    void taxesTheSumOfItsLines() {
        Invoice invoice = new Invoice(19).add("Seats", Money.of("80")).add("Storage", Money.of("20"));
        assertEquals(2, invoice.lines().size());
        assertEquals(Money.of("119"), invoice.total());
    }

    @Test
    void refusesAnEmptyLine() {
        assertThrows(IllegalArgumentException.class, () -> new Invoice(19).add("Seats", Money.ZERO));
    }
}
