package com.example.billing;

import java.util.ArrayList;
import java.util.List;

public final class Invoice {
    public record Line(String description, Money amount) {}

    private final List<Line> lines = new ArrayList<>();
    private final int taxPercent;

    public Invoice(int taxPercent) {
        this.taxPercent = taxPercent;
    }

    public Invoice add(String description, Money amount) {
        if (amount.isZero()) {
            throw new IllegalArgumentException("invoice line has no amount: " + description);
        }
        lines.add(new Line(description, amount));
        return this;
    }

    public List<Line> lines() {
        return List.copyOf(lines);
    }

    public Money net() {
        return lines.stream().map(Line::amount).reduce(Money.ZERO, Money::plus);
    }

    public Money tax() {
        return net().share(taxPercent, 100);
    }

    public Money total() {
        return net().plus(tax());
    }
}
