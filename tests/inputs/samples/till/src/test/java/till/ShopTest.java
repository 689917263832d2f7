package till;

import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.*;

@org.springframework.test.context.junit.jupiter.SpringJUnitConfig(Shop.class)
@TestMethodOrder(MethodOrderer.MethodName.class)
class ShopTest {
    @Test void first() { assertEquals(20, new Price().tax(100)); }
    @Test void second() { assertEquals(20, new Price().tax(100)); }
}
