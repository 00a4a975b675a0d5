app_sources += files('about.c', 'help-window.c', 'manual-view.c', 'manual.c', 'markdown.c')
app_resources += ['ui/help/help-window.ui']

# The manual is all of docs/. A new page gets a row in the README, which has Meson look again.
import('fs').read(meson.project_source_root() / 'README.md')
manual_entries = ['<file>README.md</file>']
foreach path : run_command(
  ['sh', '-c', 'cd "$0" && LC_ALL=C ls docs/*.md docs/*.png docs/*/*.png'],
  meson.project_source_root(),
  check: true,
).stdout().split()
  manual_entries += '<file>@0@</file>'.format(path)
endforeach
app_sources += gnome.compile_resources(
  'norn-manual',
  configure_file(
    input: '../norn.gresource.xml.in',
    output: 'manual.gresource.xml',
    configuration: {'FILES': '\n    '.join(manual_entries)},
  ),
  c_name: 'norn_manual',
  source_dir: meson.project_source_root(),
)
