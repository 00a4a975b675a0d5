app_sources += files(
  'playback-orders.c',
  'playback-planning.c',
  'playback-renames.c',
  'playback-replay.c',
  'playback-saves.c',
  'playback-selection.c',
  'playback-settling.c',
  'playback-steps.c',
  'playback-storyline.c',
  'playback-time.c',
  'playback.c',
  'replay-job.c',
)
