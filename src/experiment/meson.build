experiment_sources = files(
  'checkpoints.c',
  'demonstration.c',
  'edit-log.c',
  'experiment.c',
  'journal.c',
  'look-back.c',
  'run-options.c',
  'runner.c',
  'setup.c',
  'showpiece.c',
  'snapshot.c',
  'table-json.c',
  'timeline.c',
)

experiment_needs = [model_dep]
experiment_dep = declare_dependency(
  link_with: static_library('experiment', experiment_sources, dependencies: experiment_needs),
  include_directories: '.',
  dependencies: experiment_needs,
)
