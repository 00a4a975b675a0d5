test('kit/amalgamate', find_program('test_amalgamate.py'), env: test_env)
test('kit/names', find_program('test_names.py'), args: cli, env: test_env, timeout: 120)
