cli_sources = files(
  'command-list.c',
  'command.c',
  'inspect.c',
  'list.c',
  'main.c',
  'picture.c',
  'predict.c',
  'terminal.c',
  'train.c',
)

chalknet_cli = executable('chalknet-cli', cli_sources, dependencies: teach_dep, build_by_default: false)
