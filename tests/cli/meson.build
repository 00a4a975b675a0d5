test(
  'cli',
  executable('test-cli', 'test-cli.c', dependencies: [support_dep, json_dep]),
  depends: cli,
  kwargs: plain_test,
)
test('tutorial', find_program('test_tutorial.py'), args: cli, env: test_env, timeout: 300)
test('cli/playing', find_program('test_playing.py'), args: cli, env: test_env)
test('cli/bundle', find_program('test_bundle.py'), args: cli, env: test_env, timeout: 300)
test('cli/export', find_program('test_export.py'), args: cli, env: test_env)
test('cli/files', find_program('test_files.py'), args: cli, env: test_env)
test('cli/forecast', find_program('test_forecast.py'), args: cli, env: test_env, timeout: 300)
test(
  'cli/old-news',
  find_program('test_old_news.py'),
  args: cli,
  env: test_env,
  suite: 'unsanitized',
  timeout: 600,
)
test('cli/translations', find_program('test_translations.py'), args: cli, depends: catalogues[0], env: test_env)
test('cli/rename', find_program('test_rename.py'), args: cli, env: test_env)
test('cli/saves', find_program('test_saves.py'), args: cli, env: test_env, timeout: 300)
test(
  'cli/terminal',
  find_program('test-terminal'),
  args: meson.project_build_root(),
  depends: terminal_files,
  env: test_env,
)
test('cli/searches', find_program('test_searches.py'), args: cli, env: test_env)
test('cli/usage', find_program('test_usage.py'), args: cli, env: test_env, timeout: 300)
