test(
  'histories/random-pins',
  executable(
    'test-random-pins',
    ['test-random-pins.c', '../world/plain.c'],
    dependencies: support_dep,
  ),
  kwargs: plain_test,
)
test('histories/checking', find_program('test_checking.py'), args: cli, env: test_env)
