test_root = include_directories('.')
test_env = {
  'G_DEBUG': 'fatal-warnings',
  'G_TEST_SRCDIR': meson.project_source_root(),
  'G_TEST_BUILDDIR': meson.project_build_root(),
  'LANGUAGE': '',
  'LC_ALL': 'C.UTF-8',
  'NORN_LOCALE_DIR': meson.project_build_root() / 'po',
}

sanitizers = get_option('b_sanitize')
if sanitizers != 'none'
  # A status that no test expects of a program.
  common = 'exitcode=86:halt_on_error=1:'
  suppressions = 'suppressions="@0@/sanitizers/'.format(meson.current_source_dir())
  test_env += {
    'G_SLICE': 'always-malloc',
    'ASAN_OPTIONS': common + 'detect_stack_use_after_return=1',
    'LSAN_OPTIONS': common + 'print_suppressions=0:' + suppressions + 'leaks.supp"',
    'TSAN_OPTIONS': common + suppressions + 'threads.supp"',
    'UBSAN_OPTIONS': common + 'print_stacktrace=1',
  }
endif

plain_test = {'env': test_env, 'protocol': 'tap', 'timeout': 300}
# These run under the thread sanitizer too. The suite `unsanitized` runs under none.
thread_test = plain_test + {'suite': 'threads'}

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
subdir('sanitizers')

test(
  'install',
  headless,
  args: [files('test-install'), meson.project_build_root()],
  suite: ['window', 'unsanitized'],
  timeout: 300,
)

lint = find_program(meson.project_source_root() / 'build-aux' / 'lint')
foreach check : ['desktop', 'format', 'layers', 'python', 'shell', 'tidy', 'translations']
  test(
    check,
    lint,
    args: [check, meson.project_build_root()],
    suite: ['lint', 'unsanitized'],
    timeout: 3600,
    # It uses every core by itself.
    is_parallel: check != 'tidy',
  )
endforeach
