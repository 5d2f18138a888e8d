foreach name : ['demonstration', 'runner', 'setup', 'timeline']
  unit_tests += [{'name': name, 'needs': [engine_dep], 'sources': files('runs.c')}]
endforeach
