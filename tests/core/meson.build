unit_tests += [{'name': 'plumbing', 'needs': [engine_dep]}, {'name': 'text', 'needs': [engine_dep]}]
unit_tests += [{'name': 'number-exact', 'needs': [engine_dep]}]
unit_tests += [{'name': 'sheet-writer', 'needs': [engine_dep]}]
