test_root = include_directories('.')
test_env = {
  'G_DEBUG': 'fatal-warnings',
  'G_TEST_SRCDIR': meson.project_source_root(),
  'G_TEST_BUILDDIR': meson.project_build_root(),
  'LC_ALL': 'C.UTF-8',
}

plain_test = {'env': test_env, 'protocol': 'tap', 'timeout': 300}

subdir('support')
subdir('runtime')
subdir('compiler')
subdir('analysis')
subdir('cli')
subdir('app')
subdir('bench')
