package com.example.billing;

import static java.time.LocalDate.parse;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class TermTest {
    @Test
    void doesNotDriftAfterFebruary() {
        Term term = Term.around(parse("2025-04-02"), parse("2025-01-31"), 1);
        assertEquals(new Term(parse("2025-03-31"), parse("2025-04-30")), term);
    }

    @Test
    void excludesItsEnd() {
        Term term = new Term(parse("2025-06-01"), parse("2025-07-01"));
        assertTrue(term.contains(parse("2025-06-01")));
        assertFalse(term.contains(parse("2025-07-01")));
    }

    @Test
    void aLeapYearIsLonger() {
        assertEquals(366, Term.around(parse("2024-05-05"), parse("2023-01-01"), 12).length());
    }

    @Test
    void unusedDaysReachToTheEndOfTheYear() {
        Term term = new Term(parse("2025-01-01"), parse("2026-01-01"));
        assertEquals(287, term.unusedDays(parse("2025-03-20")));
    }
}
