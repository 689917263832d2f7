package shop.core;

public final class Prices {
    public int net(int cents) {
        return cents; // net
    }

    public int discounted(int cents) {
        return cents + cents / 10; // fault
    }

    public int shipping() {
        return 490; // shipping
    }
}
