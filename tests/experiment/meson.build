foreach name : ['demonstration', 'move', 'runner', 'setup', 'timeline']
  unit_tests += [{'name': name, 'needs': [presentation_dep], 'sources': files('runs.c')}]
endforeach
