foreach name : ['calls', 'frames', 'start']
  test(
    'game/' + name,
    executable('test-' + name, 'test-' + name + '.c', 'reader.c', dependencies: support_dep),
    args: sanitizers == 'thread' ? ['-p', '/game/threads-share-a-program'] : [],
    kwargs: name == 'frames' ? thread_test : plain_test,
  )
endforeach

play = executable(
  'play',
  meson.project_source_root() / 'samples/play.c',
  # Under a sanitizer, the one-file runtime takes minutes to build.
  dependencies: sanitizers == 'none' ? kit_dep : runtime_dep,
  include_directories: sanitizers == 'none' ? [] : include_directories('../../src/runtime'),
)
test('game/sample', find_program('test_sample.py'), args: [cli, play], env: test_env, timeout: 120)
test(
  'game/shipping',
  find_program('test_shipping.py'),
  args: [cli, kit],
  env: test_env,
  suite: 'unsanitized',
  timeout: 120,
)
