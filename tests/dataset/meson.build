unit_tests += {'name': 'table-edit', 'needs': [dataset_dep]}
foreach name : ['builtins', 'cells', 'formats', 'layout', 'limits', 'matching', 'pipeline', 'roles', 'round-trips', 'workbooks']
  unit_tests += [{'name': name, 'needs': [dataset_dep], 'sources': files('examples.c', 'packing.c')}]
endforeach
