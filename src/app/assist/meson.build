app_sources += files('completer.c', 'fix-menu.c', 'name-hover.c', 'rename-dialog.c')
app_resources += 'ui/assist/rename-dialog.ui'
