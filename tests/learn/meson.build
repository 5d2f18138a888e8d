unit_tests += [{'name': 'memories', 'needs': [learn_dep]}]
unit_tests += [{'name': 'gmdh', 'needs': [learn_dep], 'sources': files('gmdh-runs.c')}]
lapacke = dependency('lapacke', required: false, disabler: true, include_type: 'system')
unit_tests += [{'name': 'gmdh-fit', 'needs': [learn_dep, lapacke], 'sources': files('gmdh-runs.c')}]
foreach name : ['trainer', 'weighted-defaults', 'weighted-examples', 'weighted-gradients']
  unit_tests += [{'name': name, 'needs': [learn_dep], 'sources': files('weighted-runs.c')}]
endforeach
