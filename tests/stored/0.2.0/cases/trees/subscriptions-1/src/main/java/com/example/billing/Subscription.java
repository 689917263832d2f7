package com.example.billing;

import java.time.LocalDate;

public record Subscription(Plan plan, LocalDate signedUp, int taxPercent) {
    public Term termOn(LocalDate day) {
        return Term.around(day, signedUp, plan.months());
    }
}
