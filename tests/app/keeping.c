/* What stays and what goes when the data changes, and that no work or input is lost. */
#include "data-helpers.h"

#define MARKS "a,b,y\n1,2,p\n3,4,q\n5,6,p\n0,1,q\n"

static void
test_only_the_algorithm_carries_over (void)
{
  Run *run = harness_open ("builtin:xor", "algorithm", "madaline", "hidden", "7", "rate", "0.9", "seed", "5", NULL);

  harness_do (run, "open::builtin:moons");
  g_assert_cmpstr (run_get_setup (run)->type->name, ==, "madaline");
  g_assert_null (settings_get (run_get_setup (run)->given, "hidden"));
  g_assert_null (settings_get (run_get_setup (run)->given, "rate"));
  g_assert_null (settings_get (run_get_setup (run)->given, "seed"));
  harness_close (run);
}

static void
pin_with (Run *run, const char *name, const char *value)
{
  harness_do (run, "set(('%s','%s'))", name, value);
  harness_do (run, "until-epoch(uint32 3)");
  harness_do (run, "pin");
}

static void
test_pins_wait_for_their_data (void)
{
  Run *run = harness_open ("builtin:xor", NULL);

  pin_with (run, "rate", "0.3");
  harness_do (run, "open::builtin:iris");
  g_assert_cmpuint (harness_view (run)->n_pinned, ==, 0);
  g_assert_nonnull (harness_find_text (run, "come back when “XOR”"));
  harness_do (run, "open::builtin:xor");
  g_assert_cmpuint (harness_view (run)->n_pinned, ==, 1);
  harness_close (run);
}

static void
test_a_seventh_pin_is_refused_aloud (void)
{
  Run *run = harness_open ("builtin:xor", NULL);

  for (char seed[] = "1"; seed[0] <= '7'; seed[0]++)
    pin_with (run, "seed", seed);
  g_assert_cmpuint (harness_view (run)->n_pinned, ==, 6);
  g_assert_cmpstr (settings_get (harness_view (run)->pinned[0]->given, "seed"), ==, "1");
  g_assert_nonnull (harness_find_text (run, "No more runs can be pinned"));
  harness_close (run);
}

static void
assert_legend (Run *run, size_t index, const char *expected)
{
  const View *view = harness_view (run);
  g_autofree char *name = pinned_run_tell_apart (view->pinned, view->n_pinned, index, run_get_snapshot (run));

  g_assert_cmpstr (name, ==, expected);
}

static void
test_legends_name_what_differs (void)
{
  Run *run = harness_open ("builtin:xor", "hidden", "4", "rate", "0.3", NULL);

  pin_with (run, "momentum", "0.1");
  pin_with (run, "momentum", "0.9");
  assert_legend (run, 0, "momentum 0.1");
  assert_legend (run, 1, "momentum 0.9");
  harness_do (run, "algorithm::adaline");
  harness_do (run, "until-epoch(uint32 3)");
  harness_do (run, "pin");
  assert_legend (run, 2, "Adaline");
  harness_do (run, "pin");
  assert_legend (run, 3, "4. Adaline");

  /* A question for the class is drawn with the same legend. */
  harness_do (run, "ask-the-class");
  harness_do (run, "step");
  g_assert_true (harness_view (run)->asks);
  harness_close (run);
}

static void
test_typed_weights_outlast_scaling (void)
{
  Run *run = harness_open ("builtin:iris", "algorithm", "adaline", NULL);

  run_move (run, &(Move){ MOVE_EDIT, .edits = &(Edit){ EDIT_WEIGHT, .value = 0.125 }, .n_edits = 1 });
  harness_settle (run);
  harness_do (run, "set(('scale','none'))");
  g_assert_null (harness_dialog (run));
  g_assert_cmpstr (settings_get (run_get_setup (run)->settings, "scale"), ==, "none");
  g_assert_cmpuint (run_get_snapshot (run)->edits->len, ==, 1);
  g_assert_cmpfloat (g_array_index (run_get_snapshot (run)->edits, TimedEdit, 0).edit.value, ==, 0.125);
  harness_close (run);
}

static void
test_edited_data_says_so (void)
{
  Run *run = harness_open ("builtin:xor", NULL);

  harness_do (run, "edit-data::points");
  harness_press (run, "space");
  g_assert_cmpstr (setup_data_name (run_get_setup (run)), ==, "XOR (edited)");
  harness_press (run, "Left Left space");
  g_assert_cmpstr (setup_data_name (run_get_setup (run)), ==, "XOR (edited)");
  harness_do (run, "undo-data");
  harness_do (run, "undo-data");
  g_assert_cmpstr (setup_data_name (run_get_setup (run)), ==, "XOR");
  harness_close (run);
}

static void
draw_anew (Run *run, const char *keys)
{
  harness_do (run, "new-data::points");
  click_button (run, run, "■ A");
  harness_press (run, "space");
  click_button (run, run, "● B");
  harness_press (run, keys);
}

static void
test_a_replaced_drawing_is_unsaved (void)
{
  g_autofree char *path = harness_path ("second.csv");
  Run *run = harness_open ("builtin:xor", NULL);

  draw_anew (run, "Up space");
  draw_anew (run, "Down Down space");
  harness_do (run, "save-data::%s", path);
  harness_do (run, "close");
  g_assert_nonnull (harness_find_text (harness_dialog (run), "and then replaced"));
  adw_message_dialog_response (ADW_MESSAGE_DIALOG (harness_dialog (run)), "discard");
  harness_wait_until (run_is_closed (run));
  harness_close (run);
}

static void
test_a_saved_drawing_is_replaced_unasked (void)
{
  g_autofree char *first = harness_path ("first.chalknet"), *second = harness_path ("second.csv");
  Run *run = harness_open ("builtin:xor", NULL);

  draw_anew (run, "Up space");
  harness_do (run, "save::%s", first);
  draw_anew (run, "Down Down space");
  harness_do (run, "save-data::%s", second);
  harness_send (run, "close");
  harness_wait_until (run_is_closed (run));
  harness_close (run);
}

static void
assert_is_spared (Run *run, const char *path)
{
  static const char *const outputs[] = { "export-trace", "export-slide", "export-worksheet", "save-data" };
  g_autofree char *before = NULL, *after = NULL;

  g_assert_true (g_file_get_contents (path, &before, NULL, NULL));
  for (size_t i = 0; i < G_N_ELEMENTS (outputs); i++)
    harness_do (run, "%s::%s", outputs[i], path);
  if (!g_str_has_suffix (path, ".json"))
    harness_do (run, "export-model::%s", path);
  if (!g_str_has_suffix (path, ".chalknet"))
    harness_do (run, "save::%s", path);
  g_assert_true (g_file_get_contents (path, &after, NULL, NULL));
  g_assert_cmpstr (after, ==, before);
}

static void
test_no_output_replaces_an_input (void)
{
  g_autofree char *data = save_text ("marks.csv", MARKS), *other = save_text ("other.csv", MARKS);
  g_autofree char *model = harness_path ("spared.json"), *demonstration = harness_path ("spared.chalknet");
  Run *run = harness_open (data, NULL);

  assert_is_spared (run, data);
  harness_do (run, "edit-data::points");
  harness_press (run, "space");
  g_assert_null (run_get_setup (run)->source);
  assert_is_spared (run, data);

  harness_do (run, "export-model::%s", model);
  harness_do (run, "save::%s", demonstration);
  harness_do (run, "open::%s", demonstration);
  assert_is_spared (run, demonstration);
  harness_do (run, "save::%s", demonstration);
  g_assert_nonnull (harness_find_text (run, "Saved spared.chalknet"));

  harness_do (run, "open::%s", model);
  assert_is_spared (run, model);
  harness_do (run, "apply-model::%s", other);
  assert_is_spared (run, other);
  harness_close (run);
}

/* Wrapping takes time by the square of the length. */
static void
assert_wrapped_labels_are_short (gpointer root)
{
  g_autoptr (GPtrArray) labels = harness_list (root, GTK_TYPE_LABEL);

  for (guint i = 0; i < labels->len; i++)
    if (gtk_label_get_ellipsize (labels->pdata[i]) == PANGO_ELLIPSIZE_NONE || gtk_label_get_wrap (labels->pdata[i]))
      g_assert_cmpint (g_utf8_strlen (gtk_label_get_text (labels->pdata[i]), -1), <, 2000);
}

static void
test_long_names_are_shortened (void)
{
  static const char *const tools[] = {
    "try", "what-if", "setup", "trace", "compare", "edit-data::table", "edit-data::points", "review-data"
  };
  g_autofree char *name = g_strnfill (3000, 'n'), *model = harness_path ("long.json");
  g_autofree char *csv = g_strdup_printf ("%s,k%s,c%s,y%s\n1,u%s,1,p%s\n3,v,1,q\n5,v,1,p%s\n0,u%s,1,q\n", name, name,
                                          name, name, name, name, name, name);
  g_autofree char *path = save_text ("long.csv", csv);
  Run *run = harness_open (path, NULL);

  harness_do (run, "finish");
  harness_do (run, "export-model::%s", model);
  for (size_t i = 0; i < G_N_ELEMENTS (tools); i++)
    {
      harness_do (run, "%s", tools[i]);
      assert_wrapped_labels_are_short (run);
    }
  assert_wrapped_labels_are_short (harness_dialog (run));
  harness_do (run, "open::%s", model);
  harness_do (run, "apply-model::%s", path);
  assert_wrapped_labels_are_short (run);
  assert_wrapped_labels_are_short (harness_dialog (run));
  harness_close (run);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  harness_init ();
  g_test_add_func ("/keeping/only-the-algorithm-carries-over", test_only_the_algorithm_carries_over);
  g_test_add_func ("/keeping/pins-wait-for-their-data", test_pins_wait_for_their_data);
  g_test_add_func ("/keeping/a-seventh-pin-is-refused-aloud", test_a_seventh_pin_is_refused_aloud);
  g_test_add_func ("/keeping/legends-name-what-differs", test_legends_name_what_differs);
  g_test_add_func ("/keeping/typed-weights-outlast-scaling", test_typed_weights_outlast_scaling);
  g_test_add_func ("/keeping/edited-data-says-so", test_edited_data_says_so);
  g_test_add_func ("/keeping/a-replaced-drawing-is-unsaved", test_a_replaced_drawing_is_unsaved);
  g_test_add_func ("/keeping/a-saved-drawing-is-replaced-unasked", test_a_saved_drawing_is_replaced_unasked);
  g_test_add_func ("/keeping/no-output-replaces-an-input", test_no_output_replaces_an_input);
  g_test_add_func ("/keeping/long-names-are-shortened", test_long_names_are_shortened);
  return g_test_run ();
}
