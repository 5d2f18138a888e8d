foreach name, validator : {
  'desktop-file': ['desktop-file-validate', [desktop_file]],
  'metainfo': ['appstreamcli', ['validate', '--no-net', metainfo_file]],
  'settings-schema': ['glib-compile-schemas', ['--strict', '--dry-run', meson.project_source_root() / 'data']],
}
  test(name, find_program(validator[0], required: false, disabler: true), args: validator[1], suite: 'data')
endforeach

test(
  'installation',
  cli_python,
  args: files('installation.py'),
  depends: [chalknet, chalknet_cli, desktop_file, metainfo_file, mime_file] + translations[0],
  env: cli_env + {
    'BUILD_DIR': meson.project_build_root(),
    'PREFIX': get_option('prefix'),
    'PYTHONPATH': meson.project_source_root() / 'tests' / 'cli',
  },
  suite: 'data',
  protocol: 'tap',
  timeout: 120,
)
