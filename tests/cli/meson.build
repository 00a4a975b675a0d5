test(
  'cli',
  executable('test-cli', 'test-cli.c', dependencies: [support_dep, json_dep]),
  depends: cli,
  kwargs: plain_test,
)
