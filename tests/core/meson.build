unit_tests += [{'name': 'plumbing', 'needs': [core_dep]}, {'name': 'text', 'needs': [core_dep]}]
unit_tests += [{'name': 'number-exact', 'needs': [core_dep]}]
