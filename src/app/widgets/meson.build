app_sources += files('row-list.c', 'row-view.c')
