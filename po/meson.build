# Without line numbers, the template changes only when a message does.
catalogues = i18n.gettext(
  'norn',
  preset: 'glib',
  args: ['--add-comments=Translators', '--add-location=file', '--no-wrap', '--copyright-holder=The Norn project'],
)
