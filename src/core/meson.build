core_sources = files(
  'bulk.c',
  'csv-text.c',
  'errors.c',
  'files.c',
  'language.c',
  'number-text.c',
  'parallel.c',
  'parameter.c',
  'random.c',
  'settings.c',
  'shared.c',
  'simd.c',
)

# Sources that include simd.h are compiled once for each of these, and chosen among at run time.
simd_variants = {'generic': []}
if host_machine.cpu_family() == 'x86_64'
  simd_variants += {
    'avx2': ['-mavx2', '-mfma'],
    'avx512': ['-mavx2', '-mfma', '-mavx512f', '-mavx512dq', '-mavx512vl'],
  }
endif

core_needs = [glib, threads, libm]
core_dep = declare_dependency(
  link_with: static_library(
    'core',
    core_sources,
    c_args: '-DLOCALE_DIR="@0@"'.format(get_option('prefix') / get_option('localedir')),
    dependencies: core_needs,
  ),
  include_directories: '.',
  dependencies: core_needs,
)
