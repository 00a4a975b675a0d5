app_sources += files('pin-dialog.c', 'pin-list.c')
app_resources += ['ui/pins/pin-dialog.ui', 'ui/pins/pin-list.ui']
