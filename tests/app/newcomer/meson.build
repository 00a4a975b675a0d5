test(
  'app/newcomer',
  headless,
  args: [executable('test-newcomer', 'test-newcomer.c', 'hands.c', dependencies: driver_dep)],
  kwargs: window_test + {'suite': ['window', 'unsanitized']},
)
