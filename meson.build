project(
  'chalknet',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu17', 'warning_level=2', 'buildtype=release'],
)

cc = meson.get_compiler('c')
gnome = import('gnome')
i18n = import('i18n')

application_id = 'org.chalknet.Chalknet'
data_dir = get_option('prefix') / get_option('datadir')

add_project_arguments(
  cc.get_supported_arguments(
    '-Wno-unused-parameter',
    '-Wno-missing-field-initializers',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wformat=2',
    '-Wno-format-nonliteral',
    '-fno-math-errno',
  ),
  '-D_GNU_SOURCE',
  '-DAPPLICATION_ID="@0@"'.format(application_id),
  '-DCHALKNET_VERSION="@0@"'.format(meson.project_version()),
  '-DGETTEXT_PACKAGE="chalknet"',
  # Debian 12's versions: newer libraries then neither offer more nor warn of deprecations.
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  language: 'c',
)

if get_option('fuzz')
  add_project_arguments('-fsanitize=fuzzer-no-link', '-fno-sanitize-recover=all', language: 'c')
endif

glib = dependency('gio-2.0', version: '>= 2.74', include_type: 'system')
threads = dependency('threads')
libm = cc.find_library('m')
libcsv = cc.find_library('csv', has_headers: 'csv.h')
libgsf = dependency('libgsf-1', include_type: 'system')
muparser = dependency('muparser', include_type: 'system')
zlib = dependency('zlib', include_type: 'system')
cjson = dependency('libcjson', include_type: 'system')
pangocairo = dependency('pangocairo', include_type: 'system')
adwaita = dependency('libadwaita-1', version: '>= 1.2', include_type: 'system')

is_windows = host_machine.system() == 'windows'
program_resources = []
if is_windows
  add_project_arguments('-include', meson.project_source_root() / 'packaging/windows/math-tests.h', language: 'c')
  subdir('packaging/windows')
endif

subdir('data')
subdir('ui')
subdir('po')
subdir('src')
subdir('tests')
