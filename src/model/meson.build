model_sources = files(
  'json-parse.c',
  'json-read.c',
  'json-write.c',
  'model.c',
)

model_needs = [learn_dep, cjson]
model_dep = declare_dependency(
  link_with: static_library('model', model_sources, dependencies: model_needs),
  include_directories: '.',
  dependencies: model_needs,
)
