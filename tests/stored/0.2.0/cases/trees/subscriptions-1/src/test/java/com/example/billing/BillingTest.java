package com.example.billing;

import static java.time.LocalDate.parse;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;

class BillingTest {
    private final Billing billing = new Billing();
    private final Subscription monthly = new Subscription(Plan.monthly("Basic", "30"), parse("2025-01-01"), 20);
    private final Subscription yearly = new Subscription(Plan.yearly("Team", "365"), parse("2025-01-01"), 20);

    @Test
    void renewsAMonthlyPlan() {
        assertEquals(Money.of("36"), billing.renew(monthly, parse("2025-06-01")).total());
    }

    @Test
    void renewsAYearlyPlan() {
        assertEquals(Money.of("438"), billing.renew(yearly, parse("2026-01-01")).total());
    }

    @Test
    void upgradesAMonthlyPlan() {
        Invoice invoice = billing.changePlan(monthly, Plan.monthly("Plus", "60"), parse("2025-06-21"));
        assertEquals(Money.of("10"), invoice.net());
    }

    @Test
    void refusesToChangeFromMonthlyToYearly() {
        assertThrows(
                IllegalArgumentException.class, () -> billing.changePlan(monthly, yearly.plan(), parse("2025-06-21")));
    }

    @Test
    void refundsAYearlyPlanCancelledInMarch() {
        Invoice invoice = billing.cancel(yearly, parse("2025-03-20"));
        assertEquals(Money.of("-287"), invoice.net());
    }
}
