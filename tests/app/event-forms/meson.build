styles_dep = declare_dependency(
  link_with: static_library('norn-test-styles', 'styles.c', dependencies: [driver_dep, json_dep]),
  dependencies: driver_dep,
)

foreach name : ['event-forms', 'random-edits']
  program = executable('test-' + name, 'test-@0@.c'.format(name), dependencies: styles_dep)
  test('app/' + name, program, kwargs: plain_test)
endforeach
test(
  'app/event-forms-window',
  headless,
  args: [executable('test-event-forms-window', 'test-event-forms-window.c', dependencies: styles_dep)],
  kwargs: window_test,
)
