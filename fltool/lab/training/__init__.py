"""Training and export: the only users of torch, LightGBM, gensim and nltk."""
