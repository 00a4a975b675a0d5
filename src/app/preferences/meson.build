app_sources += files('preferences-window.c', 'preferences.c')
app_resources += 'ui/preferences/preferences-window.ui'
