# Each is run as: fuzz-NAME SCRATCH_FOLDER tests/fuzz/seeds/NAME -max_total_time=300
foreach format : ['delimited', 'arff', 'orange', 'fann', 'snns', 'xlsx', 'ods']
  executable(
    'fuzz-' + format,
    'table.c',
    '../dataset/packing.c',
    c_args: '-DFORMAT="@0@"'.format(format),
    include_directories: '../dataset',
    link_args: '-fsanitize=fuzzer',
    dependencies: dataset_dep,
  )
endforeach

executable('fuzz-model', 'model.c', link_args: '-fsanitize=fuzzer', dependencies: model_dep)
