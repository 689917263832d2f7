package till;

import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.*;
import java.time.Duration;
import org.assertj.core.api.SoftAssertions;

class PlacesTest {
    Price price = new Price();

    @Test void all() {
        assertAll(
            () -> assertEquals(20, price.tax(100)),
            () -> assertEquals(90, price.discount(100, 10)),
            () -> assertEquals(1, price.share(1, 1)));
    }

    @Test void soft() {
        SoftAssertions softly = new SoftAssertions();
        softly.assertThat(price.tax(100)).isEqualTo(20);
        softly.assertThat(price.discount(100, 10)).isEqualTo(90);
        softly.assertThat(price.share(1, 1)).isEqualTo(1);
        softly.assertAll();
    }

    @Test void future() {
        new Checkout().split(1).join();
    }

    @Test void reactive() {
        reactor.core.publisher.Hooks.onOperatorDebug();
        new Checkout().receipt().block();
    }

    @Test void awaited() {
        org.awaitility.Awaitility.await().atMost(Duration.ofSeconds(2))
            .untilAsserted(() -> assertEquals(90, price.discount(100, 10)));
    }

    @Test void wrongException() {
        assertThrows(IllegalArgumentException.class, () -> price.share(1, 0));
    }

    @Test void message() {
        org.assertj.core.api.Assertions.assertThatThrownBy(() -> price.check(-1)).hasMessage("negative price");
    }

    @Test void partOfMessage() {
        org.assertj.core.api.Assertions.assertThatThrownBy(() -> price.check(-1)).hasMessageContaining("below zero");
    }
}
