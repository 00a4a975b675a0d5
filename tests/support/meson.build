support = static_library(
  'norn-test-support',
  files('bundles.c', 'heap.c', 'plain.c', 'project.c', 'rules.c', 'scratch.c', 'stopwatch.c', 'stories.c', 'tour.c', 'worlds.c'),
  include_directories: test_root,
  dependencies: engine_dep,
)
# These take the place of some of GLib's functions. Being hidden, they do so for no library.
stand_ins = []
foreach sanitizer, source : {'address': 'folders.c', 'thread': 'order.c'}
  stand_in = static_library(
    'norn-test-' + sanitizer,
    '../sanitizers' / source,
    c_args: '-fno-sanitize=all',
    include_directories: test_root,
    dependencies: glib_dep,
    gnu_symbol_visibility: 'hidden',
    build_by_default: false,
  )
  stand_ins += sanitizers.contains(sanitizer) ? [stand_in] : []
endforeach
support_dep = declare_dependency(
  link_with: support,
  link_whole: stand_ins,
  include_directories: test_root,
  dependencies: engine_dep,
)

driver = static_library(
  'norn-test-driver',
  files('desk.c', 'driver.c', 'footprint.c', 'xdotool.c'),
  dependencies: [support_dep, gtk_dep],
)
driver_dep = declare_dependency(link_with: driver, dependencies: [support_dep, app_dep])
