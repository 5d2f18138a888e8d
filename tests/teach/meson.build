unit_tests += [{'name': 'lessons', 'needs': [teach_dep]}]
