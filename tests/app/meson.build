harness_dep = declare_dependency(
  link_with: static_library('harness', 'harness.c', 'tableaux.c', '../dataset/packing.c', dependencies: app_dep),
  include_directories: '.',
  dependencies: app_dep,
)
with_display = find_program('with-display')
window_test_env = test_env + {'GSETTINGS_SCHEMA_DIR': schema_dir}

window_tests = [
  'arranging',
  'challenges',
  'choosing',
  'composing',
  'dragging',
  'exports',
  'homework',
  'importing',
  'keeping',
  'making',
  'lessons',
  'models',
  'monkey',
  'moving',
  'presenting',
  'practising',
  'resuming',
  'saving', 'scoring',
  'stages',
  'studies',
  'tools',
]

foreach name : window_tests
  test(
    name,
    with_display,
    args: executable('test-app-' + name, name + '.c', dependencies: harness_dep),
    depends: compiled_schemas,
    suite: 'app',
    # GTK's file chooser leaks in many places of its own, GIO's and libcloudproviders'.
    env: window_test_env + (name == 'choosing' ? {'ASAN_OPTIONS': 'detect_leaks=0'} : {}),
    protocol: 'tap',
    timeout: 300,
  )
endforeach

fitting = executable('test-app-fitting', 'fitting.c', dependencies: harness_dep)
foreach language : ['en', 'cs', 'ru']
  test(
    'fitting-' + language,
    with_display,
    args: [files('in-language'), meson.project_build_root(), language, fitting],
    depends: [compiled_schemas, translations[0]],
    suite: 'app',
    env: window_test_env,
    protocol: 'tap',
    timeout: 300,
  )
endforeach

test(
  'accessibility',
  with_display,
  args: [files('accessibility.py'), chalknet],
  depends: compiled_schemas,
  suite: 'app',
  env: window_test_env,
  protocol: 'tap',
  timeout: 600,
)

executable('gallery', 'gallery.c', dependencies: harness_dep)
