app_sources += files(
  'describe.c',
  'form.c',
)
