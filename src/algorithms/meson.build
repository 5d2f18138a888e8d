# The one list, in the order of the window's header. Each folder's algorithm.c defines NAME_algorithm.
algorithm_folders = [
  'layered/perceptron',
  'layered/adaline',
  'layered/madaline',
  'layered/backprop',
  'gmdh',
  'memory/hopfield',
  'memory/hamming',
  'memory/tracing',
]

# What the algorithms of a family share.
subdir('layered')
subdir('memory')

algorithm_names = []
foreach folder : algorithm_folders
  subdir(folder)
  algorithm_names += 'X (@0@)'.format(folder.split('/')[-1])
endforeach

presentation_sources += files('list.c')
configure_file(output: 'names.h', configuration: {'FOR_EACH_ALGORITHM(X)': ' '.join(algorithm_names)})
