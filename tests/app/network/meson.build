test(
  'app/network',
  headless,
  args: [executable('test-network-view', 'test-network-view.c', dependencies: driver_dep)],
  kwargs: window_test,
)
test(
  'app/network-editing',
  headless,
  args: [executable('test-network-editing', 'test-network-editing.c', dependencies: driver_dep)],
  kwargs: window_test,
)
test(
  'app/raster',
  executable('test-raster', 'test-raster.c', dependencies: driver_dep),
  kwargs: plain_test,
)
