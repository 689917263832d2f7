package till;

import java.util.concurrent.CompletableFuture;
import reactor.core.publisher.Mono;

public class Checkout {
    public void pay(Bank bank, int cents) {
        bank.charge(cents + 1);
    }

    public CompletableFuture<Integer> split(int cents) {
        return CompletableFuture.supplyAsync(() -> new Price().share(cents, 0));
    }

    public Mono<Object> receipt() {
        return Mono.empty().single();
    }
}
