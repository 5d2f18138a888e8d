unit_tests += [{'name': 'json', 'needs': [model_dep]}, {'name': 'model-file', 'needs': [experiment_dep]}]
