foreach name, more : {'rule-cases': [], 'sheet-cases': [], 'random-rule-edits': ['intent.c', 'tree.c']}
  program = executable('test-' + name, 'test-@0@.c'.format(name), more, dependencies: driver_dep)
  test('app/' + name, program, kwargs: plain_test)
endforeach
test(
  'app/rule-window',
  headless,
  args: [executable('test-rule-window', 'test-rule-window.c', dependencies: driver_dep)],
  kwargs: window_test,
)
