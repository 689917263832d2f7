package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shop.core.Prices;

@TestMethodOrder(MethodOrderer.MethodName.class)
class CartTest {
    private static int attempts;

    @Test
    void aMockOfAFinalClass() {
        Prices prices = mock(Prices.class);
        when(prices.net(5)).thenReturn(6);
        assertEquals(6, new Cart(prices, 5).total(false));
    }

    @Test
    void lombok() {
        assertEquals(5, new Cart(null, 5).getCents());
    }

    @Test
    void passesWhenRetried() {
        assertEquals(2, ++attempts);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 100})
    void saleTakesATenthOff(int cents) {
        assertEquals(cents - cents / 10, new Cart(new Prices(), cents).total(true));
    }
}
