package till;

class NoSaleTest extends Contract { int percent() { return 0; } }
