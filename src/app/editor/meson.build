app_sources += files(
  'buffer.c',
  'close-question.c',
  'document.c',
  'draft-keeper.c',
  'drafts.c',
  'editor.c',
  'file-watch.c',
  'highlighting.c',
  'notice-bar.c',
  'page.c',
  'problem-gutter.c',
  'problem-set.c',
  'scrolling.c',
  'search-bar.c',
  'text-file.c',
  'text-style.c',
  'view.c',
)

app_resources += [
  'data/highlighting/norn-ruleset.lang',
  'ui/editor/editor.css',
  'ui/editor/editor.ui',
  'ui/editor/notice-bar.ui',
  'ui/editor/page.ui',
  'ui/editor/search-bar.ui',
]
