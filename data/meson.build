i18n.merge_file(
  input: app_id + '.desktop.in',
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: meson.project_source_root() / 'po',
  install: true,
  install_dir: get_option('datadir') / 'applications',
)
install_data(
  'icons/scalable/apps' / app_id + '.svg',
  install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps',
)
foreach samples : ['examples', '../quests', '../rulesets']
  install_subdir(samples, install_dir: get_option('datadir') / 'norn')
endforeach
