foreach name : ['calls', 'frames', 'start']
  test(
    'game/' + name,
    executable('test-' + name, 'test-' + name + '.c', 'reader.c', dependencies: support_dep),
    kwargs: plain_test,
  )
endforeach

play = executable('play', meson.project_source_root() / 'samples/play.c', dependencies: kit_dep)
test('game/sample', find_program('test_sample.py'), args: [cli, play], env: test_env, timeout: 120)
test('game/shipping', find_program('test_shipping.py'), args: [cli, kit], env: test_env, timeout: 120)
