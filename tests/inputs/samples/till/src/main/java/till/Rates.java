package till;

public class Rates {
    static final int VAT = parse("20%");

    static int parse(String text) {
        return Integer.parseInt(text);
    }

    public static int vat() {
        return VAT;
    }
}
