cli_sources = files(
  'command-list.c',
  'command.c',
  'export.c',
  'homework.c',
  'inspect.c',
  'lesson.c',
  'list.c',
  'main.c',
  'option-values.c',
  'picture.c',
  'predict.c',
  'publish.c',
  'study.c',
  'terminal.c',
  'trace.c',
  'train.c',
  'worksheet.c',
)

chalknet_cli = executable('chalknet-cli', cli_sources, program_resources, dependencies: presentation_dep, install: true)
