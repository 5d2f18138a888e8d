model_sources = files(
  'assessment.c',
  'code-writer.c',
  'export.c',
  'formula-writer.c',
  'function-export.c',
  'json-parse.c',
  'json-read.c',
  'json-write.c',
  'latex-typesetter.c',
  'layered-code.c',
  'layered-format.c',
  'layered-formula.c',
  'memory-exports.c',
  'memory-format.c',
  'model-file.c',
  'model.c',
  'network-format.c',
  'pipeline-format.c',
  'plain-typesetter.c',
  'polynomial-code.c',
  'polynomial-format.c',
  'polynomial-formula.c',
  'prediction.c',
)

model_needs = [learn_dep, cjson]
model_dep = declare_dependency(
  link_with: static_library('model', model_sources, dependencies: model_needs),
  include_directories: '.',
  dependencies: model_needs,
)
