module bank.core {
    exports bank.core;
}
