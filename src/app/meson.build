# The version macros keep the code to what Debian 12 has, and quiet on newer libraries.
gtk_dep = declare_dependency(
  dependencies: [
    dependency('gtk4', version: '>= 4.8'),
    dependency('libadwaita-1', version: '>= 1.2'),
    dependency('gtksourceview-5', version: '>= 5.6'),
  ],
  compile_args: [
    '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
    '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
    '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
    '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  ],
)

# Each view adds its sources, and its resources by their paths from the top of the project.
app_sources = files(
  'application.c',
  'commands.c',
  'window/window-actions.c',
  'window/window-audit.c',
  'window/window-edit.c',
  'window/window-export.c',
  'window/window-files.c',
  'window/window-forecast.c',
  'window/window-graphs.c',
  'window/window-network.c',
  'window/window-palette.c',
  'window/window-pins.c',
  'window/window-play.c',
  'window/window-quests.c',
  'window/window-results.c',
  'window/window-saves.c',
  'window/window-simulation.c',
  'window/window-story.c',
  'window/window-symbols.c',
  'window/window-table.c',
  'window/window-watch.c',
  'window/window.c',
)
app_resources = ['ui/shortcuts.ui', 'ui/style.css', 'ui/window.ui']
foreach name : ['branch', 'cross', 'dice', 'ending', 'export', 'tick']
  app_resources += 'data/icons/scalable/actions/norn-@0@-symbolic.svg'.format(name)
endforeach
app_resources += 'data/icons/scalable/apps/@0@.svg'.format(app_id)

subdir('model')
subdir('playback')
subdir('assist')
subdir('audit')
subdir('canvas')
subdir('console')
subdir('editor')
subdir('export')
subdir('forecast')
subdir('forms')
subdir('help')
subdir('inspector')
subdir('network')
subdir('pins')
subdir('play')
subdir('preferences')
subdir('problems')
subdir('quests')
subdir('rules')
subdir('saves')
subdir('search')
subdir('sidebar')
subdir('simulation')
subdir('start')
subdir('story')
subdir('table')
subdir('timeline')
subdir('watch')
subdir('widgets')

resource_entries = []
foreach path : app_resources
  resource_entries += '<file>@0@</file>'.format(path)
endforeach
resource_list = configure_file(
  input: 'norn.gresource.xml.in',
  output: 'norn.gresource.xml',
  configuration: {'FILES': '\n    '.join(resource_entries)},
)
app_sources += gnome.compile_resources(
  'norn-resources',
  resource_list,
  source_dir: meson.project_source_root(),
)

app = static_library('norn-app', app_sources, dependencies: [engine_dep, gtk_dep])
# Linked whole, since nothing refers to the resources by a symbol.
app_dep = declare_dependency(link_whole: app, dependencies: [engine_dep, gtk_dep])

editor_program = executable('norn-editor', 'main.c', dependencies: app_dep, install: true)
