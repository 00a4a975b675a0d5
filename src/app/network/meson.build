app_sources += files('network-look.c', 'network-model.c', 'network-view.c')
app_resources += 'ui/network/network-view.ui'
