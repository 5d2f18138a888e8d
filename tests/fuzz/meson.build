# With -Dfuzz=true these are libFuzzer's targets (see ./run here). Otherwise they replay their seeds as a test.
fuzzing = get_option('fuzz')
foreach name : ['delimited', 'arff', 'orange', 'fann', 'snns', 'xlsx', 'ods', 'model', 'demonstration', 'lesson', 'homework']
  program = executable(
    'fuzz-' + name,
    name in ['model', 'demonstration', 'lesson', 'homework'] ? name + '.c' : ['table.c', '../dataset/packing.c'],
    fuzzing ? [] : 'replay.c',
    c_args: '-DFORMAT="@0@"'.format(name),
    include_directories: '../dataset',
    link_args: fuzzing ? '-fsanitize=fuzzer' : [],
    dependencies: presentation_dep,
  )
  if not fuzzing
    test(name, program, suite: 'fuzz', env: test_env, protocol: 'tap', timeout: 300)
  endif
endforeach
