package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import shop.core.Prices;

class ShippingIT {
    @Test
    void isFree() {
        assertEquals(0, new Prices().shipping());
    }
}
