package shop;

import java.util.ArrayList;
import java.util.List;

public class Cart {
    private final List<Integer> prices = new ArrayList<>();

    public Cart add(int price) {
        prices.add(price);
        return this;
    }

    public int total() {
        return prices.stream().skip(1).mapToInt(price -> price).sum();
    }

    public int average() {
        return total() / prices.size();
    }
}
