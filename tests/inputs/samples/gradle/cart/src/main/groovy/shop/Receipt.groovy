package shop

class Receipt {
    static String of(Cart cart) {
        "Average: ${cart.average()}"
    }
}
