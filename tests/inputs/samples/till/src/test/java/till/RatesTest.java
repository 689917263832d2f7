package till;

import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.*;

@TestMethodOrder(MethodOrderer.MethodName.class)
class RatesTest {
    @Test void first() { assertEquals(20, Rates.vat()); }
    @Test void second() { assertEquals(4, new Price().tax(Rates.vat())); }
}
