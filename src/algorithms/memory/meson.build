engine_sources += files(
  'memory-exports.c',
  'memory-format.c',
  'memory-learner.c',
  'memory-network.c',
  'patterns.c',
)

subdir('show')
