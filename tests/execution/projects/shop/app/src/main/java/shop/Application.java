package shop;

import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import shop.core.Prices;

@SpringBootApplication
public class Application {
    @Bean
    Cart cart() {
        return new Cart(new Prices(), 100); // bean
    }
}
