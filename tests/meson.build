test_root = include_directories('.')
test_env = {
  'G_DEBUG': 'fatal-warnings',
  'G_TEST_SRCDIR': meson.project_source_root(),
  'G_TEST_BUILDDIR': meson.project_build_root(),
  'LANGUAGE': '',
  'LC_ALL': 'C.UTF-8',
  'NORN_LOCALE_DIR': meson.project_build_root() / 'po',
}

plain_test = {'env': test_env, 'protocol': 'tap', 'timeout': 300}

subdir('support')
subdir('runtime')
subdir('rules')
subdir('quests')
subdir('planner')
subdir('world')
subdir('storylines')
subdir('symbols')
subdir('past')
subdir('histories')
subdir('saves')
subdir('story')
subdir('compiler')
subdir('bundle')
subdir('analysis')
subdir('search')
subdir('forecast')
subdir('foreign')
subdir('cli')
subdir('game')
subdir('kit')
subdir('app')
subdir('bench')
subdir('fuzz')

test(
  'install',
  headless,
  args: [files('test-install'), meson.project_build_root()],
  suite: 'window',
  timeout: 300,
)

lint = find_program(meson.project_source_root() / 'build-aux' / 'lint')
foreach check : ['desktop', 'format', 'layers', 'python', 'shell', 'tidy', 'translations']
  test(
    check,
    lint,
    args: [check, meson.project_build_root()],
    suite: 'lint',
    timeout: 3600,
    # It uses every core by itself.
    is_parallel: check != 'tidy',
  )
endforeach
