app_sources += files('playback.c', 'session.c', 'step-text.c')
