app_sources += files(
  'bar-paint.c',
  'bar-plot.c',
  'bars.c',
  'candidates.c',
  'direction.c',
  'focus.c',
  'histogram.c',
  'orphans.c',
  'picker.c',
  'popup.c',
  'prompt-text.c',
  'prompt.c',
  'relayout.c',
  'row-column.c',
  'row-list.c',
  'row-slot.c',
  'row-view.c',
  'scrolling-area.c',
  'stock-names.c',
  'storyline-chooser.c',
  'storyline-list.c',
  'wrap-box.c',
)
foreach name : ['histogram', 'candidate', 'candidates', 'picker', 'prompt', 'storyline-chooser', 'storyline-list']
  app_resources += 'ui/widgets/@0@.ui'.format(name)
endforeach
app_sources += files('cells.c')
