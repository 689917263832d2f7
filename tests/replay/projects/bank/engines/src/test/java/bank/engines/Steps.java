package bank.engines;

import static org.junit.jupiter.api.Assertions.assertEquals;

import bank.core.Fees;
import io.cucumber.java.en.Then;

public class Steps {
    @Then("{int} costs {int}")
    public void costs(int amount, int total) {
        assertEquals(total, Fees.withFee(amount));
    }
}
