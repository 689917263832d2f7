package till;

class SaleTest extends Contract { int percent() { return 10; } }
