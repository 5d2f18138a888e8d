unit_tests += [{'name': 'plumbing', 'needs': [core_dep]}, {'name': 'text', 'needs': [core_dep]}]
