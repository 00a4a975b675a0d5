app_sources += files(
  'contents.c',
  'fact-index.c',
  'fact-steps.c',
  'fact-table.c',
  'held-world.c',
  'move-list.c',
  'name-filter.c',
  'playback-orders.c',
  'playback-planning.c',
  'playback-replay.c',
  'playback-selection.c',
  'playback-settling.c',
  'playback-steps.c',
  'playback.c',
  'quest-facts.c',
  'quest-news.c',
  'question.c',
  'replay-job.c',
  'search-watch.c',
  'session.c',
  'simulation-job.c',
  'simulator.c',
  'step-text.c',
  'subject.c',
)
foreach name : ['card', 'derived', 'stated']
  app_resources += 'data/icons/scalable/actions/norn-@0@-symbolic.svg'.format(name)
endforeach
