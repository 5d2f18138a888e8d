unit_tests += [{'name': 'json', 'needs': [presentation_dep]}, {'name': 'model-file', 'needs': [presentation_dep]}]
unit_tests += {'name': 'trained-rows', 'needs': [presentation_dep]}
