app_sources += files(
  'chronicle.c',
  'columns.c',
  'compile-job.c',
  'contents.c',
  'fact-index.c',
  'fact-steps.c',
  'fact-table.c',
  'hand-edit.c',
  'held-world.c',
  'hindsight.c',
  'live-series.c',
  'live-table.c',
  'marks.c',
  'move-list.c',
  'name-filter.c',
  'pinboard.c',
  'project-files.c',
  'quest-facts.c',
  'quest-news.c',
  'question.c',
  'refusal.c',
  'search-watch.c',
  'second-world.c',
  'session-places.c',
  'session.c',
  'simulation-job.c',
  'simulator.c',
  'step-changes.c',
  'step-text.c',
  'storylines.c',
  'subject.c',
  'symbol-value.c',
  'symbols.c',
  'text-search.c',
  'watch-list.c',
  'worker.c',
)
foreach name : ['new.ent', 'new.json', 'new.md', 'new.quest', 'norn.json']
  app_resources += 'data/templates' / name
endforeach
foreach name : ['auto', 'card', 'clock', 'derived', 'player', 'stated']
  app_resources += 'data/icons/scalable/actions/norn-@0@-symbolic.svg'.format(name)
endforeach
