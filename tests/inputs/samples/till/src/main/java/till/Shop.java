package till;

import org.springframework.context.annotation.*;

@Configuration
public class Shop {
    @Bean
    Checkout checkout(Bank bank) {
        return new Checkout();
    }
}
