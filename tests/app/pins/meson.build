test(
  'app/pins-window',
  headless,
  args: [executable('test-pins-window', 'test-pins-window.c', dependencies: driver_dep)],
  kwargs: window_test,
)
