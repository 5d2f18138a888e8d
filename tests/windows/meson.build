shared_module('keyboard-layout', 'keyboard-layout.c', name_prefix: '', build_by_default: is_windows)
