foreach name : ['demonstration', 'runner', 'setup', 'timeline']
  unit_tests += [{'name': name, 'needs': [experiment_dep], 'sources': files('runs.c')}]
endforeach
