package com.example.billing;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** An amount of euros, exact to the cent. */
public record Money(long cents) {
    public static final Money ZERO = new Money(0);

    public static Money of(String amount) {
        return new Money(new BigDecimal(amount).movePointRight(2).longValueExact());
    }

    public Money plus(Money other) {
        return new Money(Math.addExact(cents, other.cents));
    }

    public Money negate() {
        return new Money(-cents);
    }

    /** The given fraction of this amount, with half a cent rounded up. */
    public Money share(long part, long whole) {
        if (whole <= 0) {
            throw new IllegalArgumentException("whole must be positive: " + whole);
        }
        BigDecimal exact = BigDecimal.valueOf(cents).multiply(BigDecimal.valueOf(part));
        return new Money(exact.divide(BigDecimal.valueOf(whole), 0, RoundingMode.HALF_UP).longValueExact());
    }

    public boolean isZero() {
        return cents == 0;
    }

    @Override
    public String toString() {
        return BigDecimal.valueOf(cents, 2) + " EUR";
    }
}
