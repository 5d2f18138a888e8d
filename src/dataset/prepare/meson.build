engine_sources += files(
  'binding.c',
  'column-choice.c',
  'dataset.c',
  'matching.c',
  'pipeline-fit.c',
  'pipeline.c',
  'role-parameters.c',
  'roles.c',
  'samples.c',
  'split.c',
  'time-order.c',
)
