support = static_library(
  'norn-test-support',
  files('heap.c', 'plain.c', 'scratch.c', 'worlds.c'),
  include_directories: test_root,
  dependencies: engine_dep,
)
support_dep = declare_dependency(
  link_with: support,
  include_directories: test_root,
  dependencies: engine_dep,
)
