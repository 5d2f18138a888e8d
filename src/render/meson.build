subdir('panels')
subdir('plots')
subdir('scene')
