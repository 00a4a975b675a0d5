runtime = static_library(
  'norn-runtime',
  files(
    'catalog.c',
    'history.c',
    'labels.c',
    'memory.c',
    'odds.c',
    'program.c',
    'reason.c',
    'replay.c',
    'seek.c',
    'step.c',
    'store.c',
    'storyline.c',
    'why.c',
    'wiring.c',
    'world.c',
  ),
  include_directories: source_root,
)
runtime_dep = declare_dependency(link_with: runtime, include_directories: source_root)
