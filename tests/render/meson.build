unit_tests += [{'name': 'memories', 'needs': [presentation_dep], 'sources': files('scene-checks.c')}]
unit_tests += [{'name': 'gmdh', 'needs': [presentation_dep], 'sources': files('scene-checks.c')}]
unit_tests += [{'name': 'gmdh-contest', 'needs': [presentation_dep]}]
unit_tests += [{'name': 'study-export', 'needs': [presentation_dep]}]
foreach name : ['inside', 'agreement', 'drawing', 'landscapes', 'questions',  'scenes', 'stand-ins', 'tidiness']
  unit_tests += [{'name': name, 'needs': [presentation_dep], 'sources': files('runs.c', 'scene-checks.c')}]
endforeach
unit_tests += [{'name': 'stage', 'needs': [presentation_dep], 'sources': files('runs.c', 'scene-checks.c')}]
