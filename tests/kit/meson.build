test('kit/amalgamate', find_program('test_amalgamate.py'), env: test_env, suite: 'unsanitized')
test('kit/names', find_program('test_names.py'), args: cli, env: test_env, timeout: 120)

# The reference is the runtime as Norn's own tools have it, not the one file.
reference = executable(
  'trace',
  'trace.c',
  dependencies: runtime_dep,
  include_directories: include_directories('../../src/runtime'),
)
# The library is already built, by default with gcc -O3, so that target need not be built again.
test(
  'kit/library',
  find_program('compare-traces'),
  args: [cli, reference, executable('trace-library', 'trace.c', dependencies: kit_dep)],
  env: test_env,
  suite: ['targets', 'unsanitized'],
  timeout: 120,
)
foreach target : ['gcc-O0', 'gcc-Oz', 'clang-O0', 'clang-O3', 'wasm', 'mingw']
  test(
    'kit/' + target,
    find_program('test-target'),
    args: [target, cli, reference],
    env: test_env,
    suite: ['targets', 'unsanitized'],
    timeout: 900,
  )
endforeach
