package shop;

public class Carts {
    public static Cart of(int... prices) {
        Cart cart = new Cart();
        for (int price : prices) {
            cart.add(price);
        }
        return cart;
    }
}
