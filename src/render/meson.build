subdir('panels')
subdir('plots')
subdir('scene')
subdir('study')
