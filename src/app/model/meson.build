app_sources += files('playback.c')
