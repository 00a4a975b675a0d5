app_sources += files('canvas-bar.c', 'canvas-input.c', 'canvas-paint.c', 'canvas.c', 'stroke.c')
app_resources += 'ui/canvas/canvas-bar.ui'
