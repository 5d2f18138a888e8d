# "npm ci" fetches playwright-core, which drives the browser.
node = find_program('node', required: false, disabler: true)
chromium = find_program('chromium', 'chromium-browser', required: false, disabler: true)

if import('fs').is_dir(meson.project_source_root() / 'node_modules')
  web_env = test_env + {'CHALKNET_CLI': chalknet_cli.full_path(), 'CHROMIUM': chromium.full_path()}
  foreach name : ['homework', 'pages']
    test(name, node, args: files(name + '.mjs'), depends: chalknet_cli, suite: 'web', env: web_env, timeout: 900)
  endforeach
endif
