#include "dataset/table/notes.h"

static void
test_options_can_be_typed (void)
{
  g_autoptr (GPtrArray) notes = notes_new ();
  g_autoptr (Settings) given = settings_new_with ("missing", "-1", NULL);
  Note *note = notes_add (notes, "%d is odd.", 7);

  note_offer (note, "Predict it", "target", "Sale's price", "lags", "0", NULL);
  note_offer_item (note, "Treat as missing", given, "missing", "7");

  g_autofree char *text = note_with_options (note);
  g_assert_cmpstr (text, ==,
                   "7 is odd. [Predict it: --target 'Sale'\\''s price' --lags 0] [Treat as missing: --missing -1,7]");
}

static void
test_remedy_between_settings (void)
{
  g_autoptr (Settings) before = settings_new_with ("target", "a", "ignore", "b", "seed", "2", NULL);
  g_autoptr (Settings) after = settings_new_with ("target", "b", "seed", "2", NULL);
  g_autoptr (Remedy) remedy = remedy_new_between ("Predict b", before, after);

  g_assert_null (settings_get (remedy->changes, "seed"));
  remedy_apply (remedy, before);
  g_assert_cmpuint (settings_count (before), ==, 2);
  g_assert_cmpstr (settings_get (before, "target"), ==, "b");
  g_assert_null (settings_get (before, "ignore"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/notes/options-can-be-typed", test_options_can_be_typed);
  g_test_add_func ("/notes/remedy-between-settings", test_remedy_between_settings);
  return g_test_run ();
}
