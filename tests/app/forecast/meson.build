test(
  'app/forecaster',
  executable('test-forecaster', 'test-forecaster.c', dependencies: driver_dep),
  kwargs: thread_test,
)
test(
  'app/forecast',
  headless,
  args: [executable('test-forecast-window', 'test-forecast-window.c', dependencies: driver_dep)],
  kwargs: window_test,
)
