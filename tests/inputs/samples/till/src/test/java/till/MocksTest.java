package till;

import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.*;
import static org.mockito.Mockito.*;

@org.junit.jupiter.api.extension.ExtendWith(org.mockito.junit.jupiter.MockitoExtension.class)
class MocksTest {
    @org.mockito.Mock Bank bank;

    @Test void otherArguments() {
        new Checkout().pay(bank, 5);
        verify(bank).charge(5);
    }

    @Test void neverWanted() {
        new Checkout().pay(bank, 5);
        verifyNoInteractions(bank);
    }
}
