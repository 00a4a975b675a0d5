app_sources += files('files.c', 'outline.c')
app_resources += 'ui/sidebar/outline.ui'
