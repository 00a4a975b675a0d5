test(
  'app/saves-window',
  headless,
  args: [executable('test-saves-window', 'test-saves-window.c', dependencies: driver_dep)],
  kwargs: window_test,
)
