package till;

public class Price {
    public int discount(int cents, int percent) {
        return cents + cents * percent / 100;
    }

    public int tax(int cents) {
        return cents / 5;
    }

    public int share(int cents, int people) {
        return cents / people;
    }

    public void check(int cents) {
        if (cents < 0) {
            throw new IllegalArgumentException("a price cannot be negative");
        }
    }

    public void log(int cents) {
        System.out.println(cents);
    }
}
