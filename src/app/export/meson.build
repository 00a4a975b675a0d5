app_sources += files('export-dialog.c', 'export-job.c')
app_resources += ['ui/export/export-dialog.ui']
