# Tests of widgets run as `test(name, headless, args: [program], kwargs: window_test)`.
headless = find_program(sanitizers == 'none' ? '../../build-aux/headless' : '../sanitizers/headless')
# GTK's own leaks cannot be told from Norn's, but by stack traces that are too slow to take.
window_test = plain_test + {'env': test_env + {'LSAN_OPTIONS': 'detect_leaks=0'}, 'suite': 'window'}

subdir('access')
subdir('editor')
subdir('event-forms')
subdir('export')
subdir('forecast')
subdir('monkey')
subdir('network')
subdir('newcomer')
subdir('play')
subdir('quest-forms')
subdir('rule-forms')
subdir('timeline')

test(
  'app/playback',
  executable('test-playback', 'test-playback.c', dependencies: driver_dep),
  kwargs: thread_test,
)
test(
  'app/window',
  headless,
  args: [executable('test-window', 'test-window.c', dependencies: driver_dep)],
  kwargs: window_test,
)
foreach name : ['edit-pane', 'help', 'histogram', 'outline', 'palette', 'portal', 'prompt', 'row-list', 'scribe']
  program = executable('test-' + name, 'test-@0@.c'.format(name), dependencies: driver_dep)
  test('app/' + name, headless, args: [program], kwargs: window_test)
endforeach
test(
  'app/languages',
  headless,
  args: [executable('test-languages', 'test-languages.c', dependencies: driver_dep)],
  depends: catalogues[0],
  kwargs: window_test,
)
test(
  'app/facts',
  executable('test-facts', 'test-facts.c', dependencies: driver_dep),
  kwargs: thread_test,
)
test(
  'app/world-pane',
  headless,
  args: [executable('test-world-pane', 'test-world-pane.c', dependencies: driver_dep)],
  kwargs: window_test,
)
test(
  'app/why',
  headless,
  args: [executable('test-why-window', 'test-why-window.c', dependencies: driver_dep)],
  kwargs: window_test,
)
test(
  'app/audit',
  headless,
  args: [executable('test-audit-window', 'test-audit-window.c', dependencies: driver_dep)],
  kwargs: window_test,
)
test(
  'app/causes',
  headless,
  args: [executable('test-causes-window', 'test-causes-window.c', dependencies: driver_dep)],
  kwargs: window_test,
)
test(
  'app/quest-playback',
  executable('test-quest-playback', 'test-quest-playback.c', dependencies: driver_dep),
  kwargs: thread_test,
)
test(
  'app/quests',
  headless,
  args: [executable('test-quests-window', 'test-quests-window.c', dependencies: driver_dep)],
  kwargs: window_test,
)
test(
  'app/project-files',
  executable('test-project-files', 'test-project-files.c', dependencies: driver_dep),
  kwargs: thread_test,
)
test(
  'app/assist',
  headless,
  args: [executable('test-assist-window', 'test-assist-window.c', dependencies: driver_dep)],
  kwargs: window_test,
)
test(
  'app/files',
  headless,
  args: [executable('test-files-window', 'test-files-window.c', dependencies: driver_dep)],
  kwargs: window_test,
)
test(
  'app/watch',
  executable('test-watch', 'test-watch.c', dependencies: driver_dep),
  kwargs: thread_test,
)
test(
  'app/watch-window',
  headless,
  args: [executable('test-watch-window', 'test-watch-window.c', dependencies: driver_dep)],
  kwargs: window_test,
)
test(
  'app/joined',
  executable('test-joined', 'test-joined.c', dependencies: driver_dep),
  kwargs: thread_test,
)
test(
  'app/story',
  headless,
  args: [executable('test-story-window', 'test-story-window.c', dependencies: driver_dep)],
  kwargs: window_test,
)
subdir('pins')
subdir('saves')
