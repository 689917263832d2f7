package till;

public class Steps {
    @io.cucumber.java.en.Then("{int} percent off leaves {int}")
    public void leaves(int percent, int cents) {
        org.junit.jupiter.api.Assertions.assertEquals(cents, new Price().discount(100, percent));
    }
}
