package com.example.billing;

import java.time.LocalDate;
import java.time.Period;
import java.time.temporal.ChronoUnit;

/** The days that one payment covers. The end is the first day of the next term. */
public record Term(LocalDate start, LocalDate end) {
    /** Counts from the day of signing up, so that a term begun on the 31st does not drift after February. */
    public static Term around(LocalDate day, LocalDate signedUp, int months) {
        if (day.isBefore(signedUp)) {
            throw new IllegalArgumentException(day + " is before the subscription began");
        }
        long elapsed = 0;
        while (!signedUp.plusMonths(elapsed + months).isAfter(day)) {
            elapsed += months;
        }
        return new Term(signedUp.plusMonths(elapsed), signedUp.plusMonths(elapsed + months));
    }

    public boolean contains(LocalDate day) {
        return !day.isBefore(start) && day.isBefore(end);
    }

    public long length() {
        return ChronoUnit.DAYS.between(start, end);
    }

    /** The given day counts as unused. */
    public long unusedDays(LocalDate day) {
        if (!contains(day)) {
            return 0;
        }
        return Period.between(day, end).getDays();
    }
}
