app_sources += files(
  'canvas-bar.c',
  'canvas-choice.c',
  'canvas-drags.c',
  'canvas-hits.c',
  'canvas-input.c',
  'canvas-marks.c',
  'canvas-picture.c',
  'canvas-text.c',
  'canvas.c',
  'painter-far.c',
  'painter-nodes.c',
  'painter.c',
  'raster.c',
  'stroke.c',
)
app_resources += 'ui/canvas/canvas-bar.ui'
