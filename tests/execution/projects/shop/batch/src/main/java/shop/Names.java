package shop;

public class Names {
    public static String module() {
        return "batch"; // batch-names
    }
}
