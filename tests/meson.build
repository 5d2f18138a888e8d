test_env = {
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'G_SLICE': 'always-malloc',
  'GSETTINGS_BACKEND': 'memory',
  'LC_ALL': 'C.UTF-8',
  'LANGUAGE': '',
  # By default a sanitizer exits with 1, which would pass for a refusal. ASan reads LSAN_OPTIONS too.
  'LSAN_OPTIONS': 'exitcode=70:print_suppressions=0:suppressions=' + meson.current_source_dir() / 'lsan.supp',
  'UBSAN_OPTIONS': 'exitcode=70:halt_on_error=1:print_stacktrace=1',
}

# Each folder adds {'name': ..., 'needs': [...]} for its NAME.c, with 'sources' for any helpers.
foreach folder : ['core', 'dataset', 'learn', 'model', 'experiment', 'explain', 'render', 'teach']
  unit_tests = []
  subdir(folder)
  foreach unit : unit_tests
    program = executable(
      'test-@0@-@1@'.format(folder, unit['name']),
      folder / unit['name'] + '.c',
      unit.get('sources', []),
      dependencies: unit['needs'],
    )
    test(unit['name'], program, suite: folder, env: test_env, protocol: 'tap', timeout: 300)
  endforeach
endforeach

subdir('cli')
if not is_windows
  subdir('web')
  subdir('app')
  subdir('data')
  subdir('bench')
  subdir('fuzz')
endif
subdir('windows')
