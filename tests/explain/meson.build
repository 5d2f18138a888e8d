unit_tests += [{'name': 'arithmetic', 'needs': [presentation_dep]}]
unit_tests += [{'name': 'weighted', 'needs': [presentation_dep]}]
unit_tests += [{'name': 'gmdh', 'needs': [presentation_dep]}]
unit_tests += [{'name': 'advice', 'needs': [presentation_dep]}]
