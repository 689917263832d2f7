DefaultModel = with_model_scores = None
