app_sources += files(
  'contents.c',
  'fact-index.c',
  'fact-steps.c',
  'fact-table.c',
  'held-world.c',
  'playback.c',
  'question.c',
  'replay-job.c',
  'session.c',
  'step-text.c',
)
foreach name : ['card', 'derived', 'stated']
  app_resources += 'data/icons/scalable/actions/norn-@0@-symbolic.svg'.format(name)
endforeach
