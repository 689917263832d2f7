package till;

public class Rates {
    private static final int[] TABLE = table();

    private static int[] table() {
        return new int[] {5, 19}; // table
    }

    public static int standard() {
        return TABLE[1]; // standard
    }
}
