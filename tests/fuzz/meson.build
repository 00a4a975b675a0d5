fuzz_support = static_library(
  'norn-fuzz-support',
  'exercise.c',
  get_option('libfuzzer') ? [] : 'replay.c',
  dependencies: support_dep,
)

fuzz_targets = []
foreach name : ['bundle', 'dice', 'save', 'sources']
  fuzz_targets += executable(
    'fuzz-' + name,
    'fuzz-@0@.c'.format(name),
    link_with: fuzz_support,
    link_args: get_option('libfuzzer') ? '-fsanitize=fuzzer' : [],
    dependencies: player_dep,
  )
endforeach

test(
  'fuzz-cases',
  find_program('fuzz.py'),
  args: ['--replay', '--build', meson.project_build_root()],
  depends: [cli, fuzz_targets],
  env: test_env,
  timeout: 300,
)
