unit_tests += [{'name': 'memories', 'needs': [render_dep], 'sources': files('scene-checks.c')}]
unit_tests += [{'name': 'gmdh', 'needs': [render_dep], 'sources': files('scene-checks.c')}]
