"""Making cases, training and evaluation. A user's red build never imports this."""
