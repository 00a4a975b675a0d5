test(
  'app/network',
  headless,
  args: [executable('test-network-view', 'test-network-view.c', dependencies: driver_dep)],
  kwargs: window_test,
)
