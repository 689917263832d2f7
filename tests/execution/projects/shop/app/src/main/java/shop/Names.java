package shop;

public class Names {
    public static String module() {
        return "app"; // app-names
    }
}
