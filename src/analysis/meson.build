engine_sources += files(
  'graph.c',
  'layout-dot.c',
  'layout-graphviz.c',
  'layout-grid.c',
  'layout.c',
  'network-depths.c',
  'network-flips.c',
  'network-map-text.c',
  'network-map.c',
  'network-pairs.c',
  'network.c',
  'tally.c',
)
