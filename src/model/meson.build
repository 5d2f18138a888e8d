model_sources = files(
  'json-parse.c',
  'json-read.c',
  'json-write.c',
  'layered-format.c',
  'model-file.c',
  'model.c',
  'network-format.c',
  'pipeline-format.c',
  'polynomial-format.c',
  'prediction.c',
)

model_needs = [learn_dep, cjson]
model_dep = declare_dependency(
  link_with: static_library('model', model_sources, dependencies: model_needs),
  include_directories: '.',
  dependencies: model_needs,
)
