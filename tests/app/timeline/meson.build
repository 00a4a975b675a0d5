test(
  'app/quest-history',
  executable('test-quest-history', 'test-quest-history.c', dependencies: driver_dep),
  kwargs: thread_test,
)
test(
  'app/timeline',
  headless,
  args: [executable('test-timeline', 'test-timeline.c', dependencies: driver_dep)],
  kwargs: window_test,
)
test(
  'app/storylines',
  executable('test-app-storylines', 'test-storylines.c', dependencies: driver_dep),
  kwargs: thread_test,
)
test(
  'app/storyline-window',
  headless,
  args: [executable('test-storyline-window', 'test-storyline-window.c', dependencies: driver_dep)],
  kwargs: window_test,
)
