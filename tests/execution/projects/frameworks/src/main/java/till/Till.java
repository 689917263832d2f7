package till;

/** The tests of the recorder find a line by the label in its comment. */
public class Till {
    public static int add(int a, int b) {
        return a + b; // add
    }

    public static int third(int[] prices) {
        int index = 2; // before-throw
        int price = prices[index]; // throws
        return price; // after-throw
    }

    public static String label(boolean wide) {
        // The stack map frames here name an object that is not yet constructed.
        return new StringBuilder(wide ? "wide" : "narrow").toString(); // label
    }

    public static void open() {
        System.setProperty("till", "open"); // open
    }

    public static void prepare() {
        System.setProperty("till", "ready"); // prepare
    }

    public static void jam() {
        throw new IllegalStateException("jammed"); // jam
    }

    public static int inner() {
        return 7; // inner
    }

    public static void spin() {
        while (!Boolean.getBoolean("till.stop")) {
            Thread.yield(); // spin
        }
    }

    public static int recurse(int depth) {
        return recurse(depth + 1) + 1; // recurse
    }

    public static void quit() {
        System.exit(3); // quit
    }
}
