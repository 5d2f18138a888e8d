unit_tests += [{'name': 'lessons', 'needs': [teach_dep]}, {'name': 'worksheets', 'needs': [teach_dep]}]
