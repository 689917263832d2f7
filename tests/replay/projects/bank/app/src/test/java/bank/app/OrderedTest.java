package bank.app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import bank.core.Fees;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class OrderedTest {
    static Integer balance;

    @Test
    @Order(1)
    void opens() {
        balance = 100;
    }

    @Test
    @Order(2)
    void withdraws() {
        assertEquals(89, balance - Fees.withFee(10));
    }
}
