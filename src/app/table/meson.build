app_sources += files(
  'grid-input.c',
  'grid-paint.c',
  'live-sheet.c',
  'sheet-grid.c',
  'table-actions.c',
  'table-edit.c',
  'table-view.c',
)
app_resources += 'ui/table/table-view.ui'
