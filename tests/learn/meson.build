unit_tests += [{'name': 'memories', 'needs': [learn_dep]}]
