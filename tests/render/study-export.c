#include "render/study/study-export.h"

#include <glib/gstdio.h>

static void
test_exports (void)
{
  static const char *const files[][2] = {
    { "a.csv", "rate,seed,fold,epochs_run," }, { "a.xlsx", "PK" },
    { "a.tex", "100.0\\% $\\pm$ 0.0\\%" },     { "a.pdf", "%PDF" },
    { "a.html", "<td>3 of 3</td>" },           { "b.html", "<th>Test share</th>" },
  };
  g_autoptr (Settings) given = settings_new_with ("algorithm", "perceptron", NULL);
  g_autoptr (Setup) base = setup_load ("builtin:and", given, NULL, NULL);
  g_autoptr (Study) study = study_new (base, study_plan_parse ("rate=0.5;1 seeds=3", NULL), NULL);

  g_assert_true (study_carry_out (study, NULL, NULL));

  g_autoptr (StudyResults) results = study_results_new (study);
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL);

  for (size_t i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autofree char *path = g_build_filename (folder, files[i][0], NULL), *text = NULL;

      g_assert_true (study_export (results, path, NULL, NULL));
      g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
      g_assert_nonnull (strstr (text, files[i][1]));
      g_remove (path);
    }
  g_assert_false (study_check_export ("a.docx", NULL));
  g_assert_cmpint (g_rmdir (folder), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/study/exports", test_exports);
  return g_test_run ();
}
