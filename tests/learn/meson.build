unit_tests += [{'name': 'memories', 'needs': [presentation_dep]}]
unit_tests += [{'name': 'gmdh', 'needs': [presentation_dep], 'sources': files('gmdh-runs.c')}]
lapacke = dependency('lapacke', required: false, disabler: true, include_type: 'system')
unit_tests += [{'name': 'gmdh-fit', 'needs': [presentation_dep, lapacke], 'sources': files('gmdh-runs.c')}]
foreach name : ['trainer', 'weighted-defaults', 'weighted-examples', 'weighted-gradients', 'weighted-stops']
  unit_tests += [{'name': name, 'needs': [presentation_dep], 'sources': files('weighted-runs.c')}]
endforeach
unit_tests += [{'name': 'schedule', 'needs': [engine_dep]}, {'name': 'least-squares', 'needs': [engine_dep]}]
unit_tests += [{'name': 'scores', 'needs': [presentation_dep]}]
