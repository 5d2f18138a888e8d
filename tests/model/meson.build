unit_tests += [{'name': 'json', 'needs': [engine_dep]}, {'name': 'model-file', 'needs': [engine_dep]}]
