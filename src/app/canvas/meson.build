app_sources += files(
  'canvas-bar.c',
  'canvas-choice.c',
  'canvas-drags.c',
  'canvas-hits.c',
  'canvas-input.c',
  'canvas-marks.c',
  'canvas-paint.c',
  'canvas.c',
  'stroke.c',
)
app_resources += 'ui/canvas/canvas-bar.ui'
