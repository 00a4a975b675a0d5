app_sources += files(
  'chronicle.c',
  'columns.c',
  'contents.c',
  'fact-index.c',
  'fact-steps.c',
  'fact-table.c',
  'hand-edit.c',
  'held-world.c',
  'marks.c',
  'move-list.c',
  'name-filter.c',
  'playback-orders.c',
  'playback-planning.c',
  'playback-replay.c',
  'playback-selection.c',
  'playback-settling.c',
  'playback-steps.c',
  'playback-storyline.c',
  'playback.c',
  'project-files.c',
  'quest-facts.c',
  'quest-news.c',
  'question.c',
  'replay-job.c',
  'search-watch.c',
  'series.c',
  'session.c',
  'simulation-job.c',
  'simulator.c',
  'step-changes.c',
  'step-text.c',
  'storylines.c',
  'subject.c',
  'text-search.c',
)
foreach name : ['new.ent', 'new.json', 'new.md', 'new.quest', 'norn.json']
  app_resources += 'data/templates' / name
endforeach
foreach name : ['auto', 'card', 'clock', 'derived', 'player', 'stated']
  app_resources += 'data/icons/scalable/actions/norn-@0@-symbolic.svg'.format(name)
endforeach
