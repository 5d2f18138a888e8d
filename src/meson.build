# The engine knows nothing of the screen: it is compiled without Cairo's and Pango's headers.
engine_sources = []
presentation_sources = []

# These are compiled once for each instruction set, and chosen among at run time.
simd_sources = []
# A formula in these is inlined in several places, and must give the same bits in each: it fuses only where it says so.
unfused_simd_sources = []

# A folder may include only those before it. check-layers.py holds every build to that.
subdir('core')
subdir('numeric')
subdir('dataset')
subdir('learn')
subdir('model')
subdir('experiment')
subdir('explain')
subdir('render')
subdir('teach')
subdir('algorithms')

engine_needs = [declare_dependency(include_directories: '.'), glib, threads, libm, libcsv, libgsf, muparser, zlib, cjson]

simd_variants = {'generic': []}
if host_machine.cpu_family() == 'x86_64'
  simd_variants += {
    'avx2': ['-mavx2', '-mfma'],
    'avx512': ['-mavx2', '-mfma', '-mavx512f', '-mavx512dq', '-mavx512vl'],
  }
endif

kernels = []
foreach variant, flags : simd_variants
  variant_args = flags + ['-DSIMD_VARIANT=' + variant]
  kernels += static_library('kernels-' + variant, simd_sources, c_args: variant_args, dependencies: engine_needs)
  kernels += static_library(
    'unfused-kernels-' + variant,
    unfused_simd_sources,
    c_args: variant_args + ['-ffp-contract=off'],
    dependencies: engine_needs,
  )
endforeach

engine_dep = declare_dependency(
  link_with: static_library(
    'engine',
    engine_sources,
    c_args: '-DLOCALE_DIR="@0@"'.format(get_option('prefix') / get_option('localedir')),
    link_whole: kernels,
    dependencies: engine_needs,
  ),
  dependencies: engine_needs,
)

presentation_needs = [engine_dep, pangocairo]
presentation_dep = declare_dependency(
  link_with: static_library('presentation', presentation_sources, dependencies: presentation_needs),
  dependencies: presentation_needs,
)

subdir('cli')
subdir('app')

custom_target(
  'layers',
  output: 'layers-checked',
  depend_files: ['check-layers.py'],
  input: [engine_sources, presentation_sources, cli_sources, app_sources],
  command: [import('python').find_installation(), files('check-layers.py')],
  capture: true,
  build_by_default: true,
)
