app_sources += files(
  'cast-rows.c',
  'entry-rows.c',
  'event-form.c',
  'json-forms.c',
  'links.c',
  'offers.c',
  'ruleset-form.c',
  'spots.c',
  'text-rows.c',
)
