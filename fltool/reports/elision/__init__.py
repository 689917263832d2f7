"""Takes out of a failure's text whatever is not known to be harmless, since no list of secrets is ever complete."""
