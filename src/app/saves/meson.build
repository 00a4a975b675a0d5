app_sources += files('save-bar.c')
app_resources += ['ui/saves/save-bar.ui']
