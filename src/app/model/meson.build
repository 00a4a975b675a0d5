app_sources += files('held-world.c', 'playback.c', 'question.c', 'session.c', 'step-text.c')
