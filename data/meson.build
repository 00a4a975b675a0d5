data_dir = get_option('datadir')

foreach file : [
  ['.desktop', 'desktop', 'applications'],
  ['.metainfo.xml', 'xml', 'metainfo'],
  ['.mime.xml', 'xml', 'mime/packages'],
]
  i18n.merge_file(
    input: app_id + file[0] + '.in',
    output: app_id + file[0],
    type: file[1],
    po_dir: meson.project_source_root() / 'po',
    install: true,
    install_dir: data_dir / file[2],
  )
endforeach
foreach icon : ['scalable/apps/@0@.svg', 'symbolic/apps/@0@-symbolic.svg']
  install_data(
    'icons' / icon.format(app_id),
    rename: icon.format(app_id),
    install_dir: data_dir / 'icons/hicolor',
  )
endforeach
foreach samples : ['examples', '../quests', '../rulesets']
  install_subdir(samples, install_dir: data_dir / 'norn')
endforeach
gnome.post_install(
  gtk_update_icon_cache: true,
  update_desktop_database: true,
  update_mime_database: true,
)

# These are made from what the programs say to --help, so they never fall behind.
from_help = find_program(meson.project_source_root() / 'build-aux' / 'from_help.py')
terminal_files = []
foreach file : [
  [cli, 'norn.1', get_option('mandir') / 'man1'],
  [editor_program, 'norn-editor.1', get_option('mandir') / 'man1'],
  [cli, 'norn', data_dir / 'bash-completion/completions'],
  [cli, '_norn', data_dir / 'zsh/site-functions'],
  [cli, 'norn.fish', data_dir / 'fish/vendor_completions.d'],
]
  terminal_files += custom_target(
    'help-' + file[1],
    input: 'terminal' / file[1] + '.in',
    output: file[1],
    command: [from_help, file[0], '@INPUT@', meson.project_version()],
    capture: true,
    install: true,
    install_dir: file[2],
  )
endforeach
