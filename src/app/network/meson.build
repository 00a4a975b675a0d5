app_sources += files(
  'arrangement.c',
  'link-popover.c',
  'name-popover.c',
  'network-arranging.c',
  'network-editing.c',
  'network-events.c',
  'network-look.c',
  'network-model.c',
  'network-view.c',
  'trail.c',
)
app_resources += [
  'ui/network/link-popover.ui',
  'ui/network/name-popover.ui',
  'ui/network/network-view.ui',
]
