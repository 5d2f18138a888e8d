unit_tests += {'name': 'table-edit', 'needs': [dataset_dep]}
