unit_tests += {'name': 'notes', 'needs': [engine_dep]}
unit_tests += {'name': 'table-edit', 'needs': [engine_dep]}
foreach name : ['builtins', 'cells', 'formats', 'layout', 'limits', 'matching', 'missing', 'pipeline', 'roles', 'round-trips', 'series', 'workbooks']
  unit_tests += [{'name': name, 'needs': [engine_dep], 'sources': files('examples.c', 'packing.c')}]
endforeach
unit_tests += {'name': 'guarded-text', 'needs': [engine_dep]}
