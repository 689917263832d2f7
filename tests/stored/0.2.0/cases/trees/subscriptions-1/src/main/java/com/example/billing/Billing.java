package com.example.billing;

import java.time.LocalDate;

/** Writes the invoice for each thing that can happen to a subscription. */
public final class Billing {
    public Invoice renew(Subscription subscription, LocalDate day) {
        Plan plan = subscription.plan();
        Term term = subscription.termOn(day);
        return new Invoice(subscription.taxPercent()).add(plan.name() + " from " + term.start(), plan.price());
    }

    public Invoice cancel(Subscription subscription, LocalDate day) {
        Plan plan = subscription.plan();
        Money refund = prorate(plan, subscription.termOn(day), day);
        return new Invoice(subscription.taxPercent()).add("Refund for " + plan.name(), refund.negate());
    }

    public Invoice changePlan(Subscription subscription, Plan next, LocalDate day) {
        if (next.months() != subscription.plan().months()) {
            throw new IllegalArgumentException("a change of plan must keep the length of the term");
        }
        Money charge = prorate(next, subscription.termOn(day), day);
        return cancel(subscription, day).add(next.name() + " for the rest of the term", charge);
    }

    private Money prorate(Plan plan, Term term, LocalDate day) {
        return plan.price().share(term.unusedDays(day), term.length());
    }
}
