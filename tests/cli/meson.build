# The distribution's Python is the one that has its jsonschema.
cli_python = find_program('/usr/bin/python3', 'python3', required: false, disabler: true)
cli_env = test_env + {'CHALKNET_CLI': chalknet_cli.full_path(), 'PYTHONDONTWRITEBYTECODE': '1'}
if is_windows
  cli_env += {'CHALKNET_RUNNER': meson.project_source_root() / 'packaging/windows/with-wine'}
endif

foreach name : ['commands', 'exports', 'labs', 'memory', 'outputs', 'publishing', 'refusals', 'saved_models', 'series', 'studies', 'workbooks']
  if is_windows and name == 'memory'
    continue # It limits the address space, which Windows cannot.
  endif
  test(name, cli_python, args: files(name + '.py'), depends: chalknet_cli, suite: 'cli', env: cli_env, protocol: 'tap', timeout: 600)
endforeach
