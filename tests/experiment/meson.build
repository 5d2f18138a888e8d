foreach name : ['demonstration', 'move', 'runner', 'setup', 'study', 'timeline']
  unit_tests += [{'name': name, 'needs': [presentation_dep], 'sources': files('runs.c')}]
endforeach
