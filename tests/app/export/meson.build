test(
  'app/export-window',
  headless,
  args: [executable('test-export-window', 'test-export-window.c', dependencies: driver_dep)],
  kwargs: window_test,
)
