module shop.core {
    exports shop.core;
}
