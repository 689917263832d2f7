package shop;

import lombok.Value;
import shop.core.Prices;

@Value
public class Cart {
    Prices prices;
    int cents;

    public int total(boolean onSale) {
        return onSale ? prices.discounted(cents) : prices.net(cents); // total
    }
}
