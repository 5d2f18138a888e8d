unit_tests += [{'name': 'arithmetic', 'needs': [explain_dep]}]
unit_tests += [{'name': 'weighted', 'needs': [explain_dep]}]
unit_tests += [{'name': 'gmdh', 'needs': [explain_dep]}]
