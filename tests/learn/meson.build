unit_tests += [{'name': 'memories', 'needs': [engine_dep]}]
unit_tests += [{'name': 'gmdh', 'needs': [engine_dep], 'sources': files('gmdh-runs.c')}]
lapacke = dependency('lapacke', required: false, disabler: true, include_type: 'system')
unit_tests += [{'name': 'gmdh-fit', 'needs': [engine_dep, lapacke], 'sources': files('gmdh-runs.c')}]
foreach name : ['trainer', 'weighted-defaults', 'weighted-examples', 'weighted-gradients']
  unit_tests += [{'name': name, 'needs': [engine_dep], 'sources': files('weighted-runs.c')}]
endforeach
