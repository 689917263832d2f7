package com.example.billing;

/** What a customer pays, in advance, for a term of some months. */
public record Plan(String name, Money price, int months) {
    public static Plan monthly(String name, String price) {
        return new Plan(name, Money.of(price), 1);
    }

    public static Plan yearly(String name, String price) {
        return new Plan(name, Money.of(price), 12);
    }
}
