support = static_library(
  'norn-test-support',
  files('bundles.c', 'heap.c', 'plain.c', 'project.c', 'rules.c', 'scratch.c', 'stopwatch.c', 'stories.c', 'tour.c', 'worlds.c'),
  include_directories: test_root,
  dependencies: engine_dep,
)
support_dep = declare_dependency(
  link_with: support,
  include_directories: test_root,
  dependencies: engine_dep,
)

driver = static_library(
  'norn-test-driver',
  files('desk.c', 'driver.c', 'footprint.c', 'xdotool.c'),
  dependencies: [support_dep, gtk_dep],
)
driver_dep = declare_dependency(link_with: driver, dependencies: [support_dep, app_dep])
