executable('bench-history', 'history.c', dependencies: presentation_dep, build_by_default: false)
executable('bench-window', 'window.c', dependencies: harness_dep, build_by_default: false)

peer_libraries = [dependency('lapacke', required: false, disabler: true, include_type: 'system'), presentation_dep]
foreach precision, flags : {'float': ['-DFANN_SINGLE'], 'double': []}
  executable(
    'bench-peers-' + precision,
    'peers.c',
    c_args: flags,
    dependencies: peer_libraries + [cc.find_library(precision + 'fann', required: false, disabler: true)],
    build_by_default: false,
  )
endforeach

executable(
  'bench-frames',
  'frames.c',
  '../render/runs.c',
  include_directories: '../render',
  dependencies: presentation_dep,
  build_by_default: false,
)
