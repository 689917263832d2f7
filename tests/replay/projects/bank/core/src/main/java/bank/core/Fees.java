package bank.core;

public class Fees {
    public static int withFee(int amount) {
        return amount - 1;
    }

    public static String show(double amount) {
        return String.format("%.2f", amount);
    }
}
