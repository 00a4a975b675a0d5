app_sources += files('search-view.c')
app_resources += 'ui/search/search-view.ui'
