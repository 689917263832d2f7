package till;

public class Broken {
    public static final int LIMIT = Integer.parseInt("ten"); // broken-initializer
}
