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
foreach name : ['raster', 'trail']
  program = executable('test-' + name, 'test-@0@.c'.format(name), dependencies: driver_dep)
  test('app/' + name, program, kwargs: plain_test)
endforeach
