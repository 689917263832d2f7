package till;

public interface Bank {
    boolean charge(int cents);
}
