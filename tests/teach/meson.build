unit_tests += [{'name': 'homework', 'needs': [presentation_dep]}]
unit_tests += [{'name': 'lessons', 'needs': [presentation_dep]}, {'name': 'worksheets', 'needs': [presentation_dep]}]
unit_tests += [{'name': 'problems', 'needs': [presentation_dep]}]
unit_tests += [{'name': 'lesson-questions', 'needs': [presentation_dep], 'sources': files('../render/scene-checks.c')}]
