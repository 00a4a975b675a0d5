monkey = executable(
  'test-monkey',
  files('ledger.c', 'moves-input.c', 'moves-projects.c', 'moves-text.c', 'sight.c', 'test-monkey.c'),
  dependencies: driver_dep,
)
test('app/monkey', headless, args: [monkey], kwargs: window_test)
test(
  'app/mishaps',
  headless,
  args: [executable('test-mishaps', 'test-mishaps.c', dependencies: driver_dep)],
  kwargs: window_test,
)
