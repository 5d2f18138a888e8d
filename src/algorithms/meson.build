engine_sources += files(
  'learner-list.c',
)

subdir('gmdh')
subdir('layered')
subdir('memory')
