/* The set-up, What if, Try an input, the tables and choosing in the panels. */
#include "harness.h"

#include "algorithms/layered/layered-network.h"
#include "app/stage/scene-view.h"
#include "app/tools/try-panel.h"
#include "app/tools/what-if-panel.h"
#include "app/widgets/text-table.h"

static const Layer *
first_layer (Run *run)
{
  return &run_get_snapshot (run)->now->network->layers[0];
}

static const char *
setting (Run *run, const char *name)
{
  return settings_get (run_get_setup (run)->settings, name);
}

static gpointer
nth (gpointer root, GType type, guint index)
{
  g_autoptr (GPtrArray) found = harness_list (root, type);

  g_assert_cmpuint (index, <, found->len);
  return found->pdata[index];
}

static void
click_text (Run *run, gpointer root, const char *text)
{
  g_signal_emit_by_name (gtk_widget_get_ancestor (harness_find_text (root, text), GTK_TYPE_BUTTON), "clicked");
  harness_settle (run);
}

static void
test_setup_takes_and_refuses_values (void)
{
  Run *run = harness_open ("builtin:xor", NULL);

  harness_do (run, "setup");
  harness_enter (run, harness_find_named (run, "rate"), "0,25");
  g_assert_cmpstr (setting (run, "rate"), ==, "0.25");
  harness_enter (run, harness_find_named (run, "hidden"), "5,2");
  g_assert_cmpuint (first_layer (run)->n_units, ==, 5);

  harness_enter (run, harness_find_named (run, "rate"), "-1");
  g_assert_cmpstr (setting (run, "rate"), ==, "0.25");
  g_assert_nonnull (harness_find_text (run, "It must be a number"));
  harness_enter (run, harness_find_named (run, "rate"), "");
  g_assert_null (settings_get (run_get_setup (run)->given, "rate"));
  harness_close (run);
}

static void
test_setup_lists_every_parameter (void)
{
  Run *run = harness_open ("builtin:references", NULL);

  harness_do (run, "setup");
  for (const Algorithm *const *algorithm = algorithm_list; *algorithm != NULL; algorithm++)
    {
      harness_do (run, "algorithm::%s", (*algorithm)->learner->name);
      g_assert_true (run_get_setup (run)->type == (*algorithm)->learner);
      for (ParameterList parameter = (*algorithm)->learner->parameters; *parameter != NULL; parameter++)
        g_assert_cmpint (harness_find_named (run, (*parameter)->name) != NULL, ==,
                         settings_make_relevant (run_get_setup (run)->settings, *parameter));
    }
  harness_close (run);
}

/* For inputs of ±1 with the bias's 1, the limit 2 / ‖x‖² is 2/3. */
static void
test_adaline_marks_its_limit (void)
{
  Run *run = harness_open ("builtin:and", "algorithm", "adaline", NULL);

  harness_do (run, "setup");
  g_assert_nonnull (harness_find_text (harness_find_named (run, "rate"), "0.67"));
  harness_close (run);
}

static void
test_quick_changes_all_count (void)
{
  Run *run = harness_open ("builtin:xor", NULL);

  harness_send (run, "open::builtin:moons");
  harness_send (run, "set(('rate','0.2'))");
  harness_do (run, "set(('seed','9'))");
  g_assert_cmpstr (run_get_setup (run)->source, ==, "builtin:moons");
  g_assert_cmpstr (setting (run, "rate"), ==, "0.2");

  harness_do (run, "algorithm::adaline");
  g_assert_null (settings_get (run_get_setup (run)->given, "rate"));
  g_assert_cmpstr (setting (run, "seed"), ==, "9");
  harness_close (run);
}

static void
test_an_edit_can_be_undone (void)
{
  Run *run = harness_open ("builtin:and", "algorithm", "perceptron", NULL);

  harness_do (run, "what-if");
  harness_enter (run, nth (harness_find (run, CHALKNET_TYPE_WHAT_IF_PANEL), GTK_TYPE_ENTRY, 2), "−1,5");
  g_assert_cmpfloat (first_layer (run)->weights[1], ==, -1.5);
  harness_do (run, "undo");
  g_assert_cmpfloat (first_layer (run)->weights[1], ==, 0);
  harness_do (run, "redo");
  g_assert_cmpfloat (first_layer (run)->weights[1], ==, -1.5);
  harness_close (run);
}

static void
test_first_weights_are_typed (void)
{
  Run *run = harness_open ("builtin:and", "algorithm", "adaline", NULL);

  harness_do (run, "step");
  harness_do (run, "what-if");
  click_text (run, run, "First Weights");

  GtkWindow *dialog = harness_dialog (run);
  gtk_editable_set_text (nth (dialog, GTK_TYPE_ENTRY, 0), "0.1");
  gtk_editable_set_text (nth (dialog, GTK_TYPE_ENTRY, 1), "0.2");
  gtk_editable_set_text (nth (dialog, GTK_TYPE_ENTRY, 2), "three");
  click_text (run, dialog, "Start");
  g_assert_cmpuint (run_get_snapshot (run)->edits->len, ==, 0);
  gtk_editable_set_text (nth (dialog, GTK_TYPE_ENTRY, 2), "0.3");
  click_text (run, dialog, "Start");

  g_assert_cmpuint (harness_cursor (run)->position, ==, 0);
  g_assert_cmpfloat (first_layer (run)->weights[0], ==, 0.1);
  g_assert_cmpfloat (first_layer (run)->weights[1], ==, 0.2);
  g_assert_cmpfloat (first_layer (run)->biases[0], ==, 0.3);
  harness_close (run);
}

static void
test_first_weights_outlast_a_change_of_rate (void)
{
  Run *run = harness_open ("builtin:xor", NULL);

  run_move (run, &(Move){ MOVE_EDIT, .edits = &(Edit){ EDIT_WEIGHT, .value = 0.125 }, .n_edits = 1 });
  harness_do (run, "step");
  harness_send (run, "set(('rate','0.3'))");
  harness_do (run, "set(('momentum','0.5'))");
  g_assert_null (harness_dialog (run));
  g_assert_cmpstr (setting (run, "rate"), ==, "0.3");
  g_assert_cmpfloat (first_layer (run)->weights[0], ==, 0.125);

  /* They are still unsaved, and mean nothing in another network. */
  harness_do (run, "set(('hidden','2'))");
  g_assert_nonnull (harness_dialog (run));
  harness_close (run);
}

static void
test_what_if_keeps_the_answer_back (void)
{
  Run *run = harness_open ("builtin:and", "algorithm", "adaline", NULL);

  harness_press (run, "w 2 a");

  GtkEditable *weight = nth (harness_find (run, CHALKNET_TYPE_WHAT_IF_PANEL), GTK_TYPE_ENTRY, 1);
  g_autofree char *first = g_strdup (gtk_editable_get_text (weight));
  harness_press (run, "Next");
  g_assert_cmpstr (gtk_editable_get_text (weight), ==, first);
  harness_press (run, "Next");
  g_assert_cmpstr (gtk_editable_get_text (weight), !=, first);
  harness_close (run);
}

static void
test_keys_reach_the_side_panel_and_leave_it (void)
{
  Run *run = harness_open ("builtin:xor", NULL);

  harness_press (run, "w F6 Tab 2 Return Right");
  g_assert_cmpfloat (observation_get_number (run_get_snapshot (run)->now, VALUE_RATE), ==, 2);
  g_assert_cmpuint (harness_cursor (run)->position, ==, 1);
  harness_close (run);
}

static void
test_enter_hands_the_keys_back (void)
{
  Run *run = harness_open ("builtin:xor", NULL);

  harness_press (run, "w F6 Tab 2 Return ctrl+z");
  g_assert_cmpuint (run_get_snapshot (run)->edits->len, ==, 0);

  harness_do (run, "setup");
  gtk_widget_grab_focus (harness_find (harness_find_named (run, "rate"), GTK_TYPE_ENTRY));
  harness_press (run, "x Return BackSpace 2 Return Right");
  g_assert_cmpstr (setting (run, "rate"), ==, "2");
  g_assert_cmpuint (harness_cursor (run)->position, ==, 1);
  harness_close (run);
}

static int
count_changed_cells (Run *run, const double *pattern)
{
  size_t n_cells;
  const double *cue = observation_get (run_get_snapshot (run)->now, VALUE_INPUTS, 0, &n_cells);
  int count = 0;

  for (size_t i = 0; i < n_cells; i++)
    count += cue[i] != pattern[i];
  return count;
}

/* A letter has 35 cells, and a tenth of them, rounded up, is 4. */
static void
test_a_cue_is_corrupted_at_a_press (void)
{
  Run *run = harness_open ("builtin:letters", "algorithm", "hopfield", NULL);
  g_autoptr (Snapshot) start = shared_ref (run_get_snapshot (run));
  const double *cue = observation_get (start->now, VALUE_INPUTS, 0, NULL);

  harness_do (run, "what-if");
  click_text (run, run, "Add Noise");
  g_assert_cmpint (count_changed_cells (run, cue), ==, 4);
  harness_do (run, "undo");
  click_text (run, run, "Invert");
  g_assert_cmpint (count_changed_cells (run, cue), ==, 35);
  harness_close (run);
}

static gboolean
is_shown_as_success (Run *run, const char *stop)
{
  for (GtkWidget *widget = harness_find_text (run, stop); widget != NULL; widget = gtk_widget_get_parent (widget))
    if (gtk_widget_has_css_class (widget, "strip"))
      return gtk_widget_has_css_class (widget, "converged");
  g_assert_not_reached ();
}

static void
test_a_spurious_recall_is_no_success (void)
{
  Run *run = harness_open ("builtin:letters", "algorithm", "hopfield", NULL);

  harness_press (run, "w End");
  g_assert_true (is_shown_as_success (run, "The cue recalls"));
  click_text (run, run, "Invert");
  harness_do (run, "finish");
  g_assert_false (is_shown_as_success (run, "spurious state"));
  harness_close (run);
}

static void
test_a_stroke_on_a_cue_is_undone_whole (void)
{
  Run *run = harness_open ("builtin:letters", "algorithm", "hopfield", NULL);
  GtkWidget *view = harness_find (harness_find_named (run, "network"), CHALKNET_TYPE_SCENE_VIEW);
  int n_strokes = 0;

  harness_do (run, "what-if");
  click_text (run, run, "Erase");

  guint n_before = run_get_snapshot (run)->edits->len;
  const Scene *scene = scene_view_get_scene (CHALKNET_SCENE_VIEW (view));
  for (int x = 0; n_strokes == 0 && x < gtk_widget_get_width (view); x += 4)
    for (int y = 0; n_strokes == 0 && y < gtk_widget_get_height (view); y += 4)
      if (scene_hit (scene, x, y).kind == HIT_EDIT)
        {
          harness_drag (run, view, x + 4, y + 4, 0, 80);
          n_strokes++;
        }
  g_assert_cmpuint (run_get_snapshot (run)->edits->len, >=, n_before + 2);
  harness_do (run, "undo");
  g_assert_cmpuint (run_get_snapshot (run)->edits->len, ==, n_before);
  harness_close (run);
}

static void
test_trying_trains_nothing (void)
{
  Run *run = harness_open ("builtin:xor", NULL);
  GtkWidget *plot = harness_find_named (run, "plot");

  harness_click (run, plot, gtk_widget_get_width (plot) / 2.0, gtk_widget_get_height (plot) / 2.0);
  g_assert_true (run_get_shown (run)->is_probe);
  harness_do (run, "try");
  harness_enter (run, harness_find (run, CHALKNET_TYPE_TRY_PANEL), "0.75");
  g_assert_cmpfloat (observation_get (run_get_shown (run)->now, VALUE_INPUTS, 0, NULL)[0], ==, 0.75);
  g_assert_cmpuint (harness_cursor (run)->position, ==, 0);
  harness_do (run, "step");
  g_assert_false (run_get_shown (run)->is_probe);
  harness_close (run);
}

static void
test_trying_applies_missing_codes (void)
{
  g_autofree char *path = harness_path ("codes.csv");

  g_assert_true (g_file_set_contents (path, "a,y\n2,1.5\n4,2.5\n-200,3\n9,7\n", -1, NULL));

  Run *run = harness_open (path, "missing", "-200", NULL);
  harness_do (run, "try");
  harness_enter (run, harness_find (run, CHALKNET_TYPE_TRY_PANEL), "-200");
  g_assert_true (run_get_shown (run)->is_probe);
  g_assert_cmpfloat_with_epsilon (observation_get (run_get_shown (run)->now, VALUE_INPUTS, 0, NULL)[0], 0, 1e-9);
  harness_close (run);
}

static guint
count_rows (Run *run)
{
  GtkColumnView *table = harness_find (harness_find (run, CHALKNET_TYPE_TEXT_TABLE), GTK_TYPE_COLUMN_VIEW);

  return g_list_model_get_n_items (G_LIST_MODEL (gtk_column_view_get_model (table)));
}

static void
test_trace_follows_the_timeline (void)
{
  Run *run = harness_open ("builtin:and", "algorithm", "perceptron", NULL);

  harness_press (run, "t 2 Right Right Right");
  g_assert_cmpuint (count_rows (run), ==, 3);
  harness_press (run, "Left");
  g_assert_cmpuint (count_rows (run), ==, 2);
  harness_close (run);
}

static void
test_pinned_runs_are_compared (void)
{
  Run *run = harness_open ("builtin:xor", "algorithm", "perceptron", NULL);

  harness_press (run, "End p c");
  harness_do (run, "algorithm::backprop");
  harness_do (run, "finish");
  g_assert_cmpuint (count_rows (run), ==, 2);
  g_assert_nonnull (harness_find_text (harness_find (run, CHALKNET_TYPE_TEXT_TABLE), "cycle"));
  g_assert_nonnull (harness_find_text (harness_find (run, CHALKNET_TYPE_TEXT_TABLE), "100.0%"));
  g_assert_nonnull (harness_find_text (harness_find (run, CHALKNET_TYPE_TEXT_TABLE), "learning rate 0.5"));
  harness_do (run, "unpin");
  g_assert_cmpuint (harness_view (run)->n_pinned, ==, 0);
  harness_close (run);
}

static void
test_keys_choose_neurons_and_edges (void)
{
  Run *run = harness_open ("builtin:xor", NULL);
  const Selection *selection = &harness_view (run)->selection;

  harness_press (run, "Down Down");
  g_assert_cmpint (selection->kind, ==, SELECTED_NEURON);
  g_assert_cmpint (selection->unit, ==, 1);
  harness_press (run, "shift+Down");
  g_assert_cmpint (selection->kind, ==, SELECTED_EDGE);
  harness_press (run, "Escape");
  g_assert_cmpint (selection->kind, ==, SELECTED_NOTHING);
  harness_close (run);
}

static Hit
click_first (Run *run, int kind)
{
  SceneView *view = harness_find (harness_find_named (run, "network"), CHALKNET_TYPE_SCENE_VIEW);

  for (int y = 40; y < gtk_widget_get_height (GTK_WIDGET (view)); y += 4)
    for (int x = 0; x < gtk_widget_get_width (GTK_WIDGET (view)); x += 4)
      {
        Hit hit = scene_hit (scene_view_get_scene (view), x, y);

        if ((int) hit.kind == kind)
          {
            harness_click (run, GTK_WIDGET (view), x, y);
            return hit;
          }
      }
  g_assert_not_reached ();
}

static void
test_clicks_select_and_flip_cells (void)
{
  Run *run = harness_open ("builtin:xor", NULL);
  Selection clicked = click_first (run, HIT_SELECTION).selection;

  g_assert_true (selection_equal (harness_view (run)->selection, clicked));
  harness_close (run);

  run = harness_open ("builtin:letters", "algorithm", "hopfield", NULL);
  harness_do (run, "finish");
  click_first (run, HIT_EDIT);
  g_assert_cmpuint (run_get_snapshot (run)->edits->len, ==, 1);
  harness_close (run);
}

static void
test_themes_reach_the_panels (void)
{
  Run *run = harness_open ("builtin:xor", NULL);

  harness_do (run, "theme::dark");
  g_assert_true (harness_view (run)->theme == &theme_dark);
  harness_do (run, "theme::contrast");
  g_assert_true (harness_view (run)->theme == &theme_contrast);
  harness_do (run, "theme::system");
  harness_close (run);
}

static void
test_dialogs_and_menus_open (void)
{
  static const char *const actions[] = { "shortcuts", "about", "export-picture::plot" };
  Run *run = harness_open ("builtin:iris", "algorithm", "gmdh", NULL);
  g_autoptr (GPtrArray) buttons = harness_list (run, GTK_TYPE_MENU_BUTTON);

  for (guint i = 0; i < buttons->len; i++)
    {
      gtk_menu_button_popup (buttons->pdata[i]);
      harness_wait (30);
      g_assert_nonnull (gtk_menu_button_get_popover (buttons->pdata[i]));
      gtk_menu_button_popdown (buttons->pdata[i]);
    }
  for (size_t i = 0; i < G_N_ELEMENTS (actions); i++)
    {
      harness_do (run, "%s", actions[i]);
      g_assert_nonnull (harness_dialog (run));
      gtk_window_close (harness_dialog (run));
    }
  harness_close (run);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  harness_init ();
  g_test_add_func ("/window/setup-takes-and-refuses-values", test_setup_takes_and_refuses_values);
  g_test_add_func ("/window/setup-lists-every-parameter", test_setup_lists_every_parameter);
  g_test_add_func ("/window/adaline-marks-its-limit", test_adaline_marks_its_limit);
  g_test_add_func ("/window/quick-changes-all-count", test_quick_changes_all_count);
  g_test_add_func ("/window/an-edit-can-be-undone", test_an_edit_can_be_undone);
  g_test_add_func ("/window/first-weights-are-typed", test_first_weights_are_typed);
  g_test_add_func ("/window/first-weights-outlast-a-change-of-rate", test_first_weights_outlast_a_change_of_rate);
  g_test_add_func ("/window/what-if-keeps-the-answer-back", test_what_if_keeps_the_answer_back);
  g_test_add_func ("/window/keys-reach-the-side-panel-and-leave-it", test_keys_reach_the_side_panel_and_leave_it);
  g_test_add_func ("/window/enter-hands-the-keys-back", test_enter_hands_the_keys_back);
  g_test_add_func ("/window/a-spurious-recall-is-no-success", test_a_spurious_recall_is_no_success);
  g_test_add_func ("/window/a-stroke-on-a-cue-is-undone-whole", test_a_stroke_on_a_cue_is_undone_whole);
  g_test_add_func ("/window/a-cue-is-corrupted-at-a-press", test_a_cue_is_corrupted_at_a_press);
  g_test_add_func ("/window/trying-trains-nothing", test_trying_trains_nothing);
  g_test_add_func ("/window/trying-applies-missing-codes", test_trying_applies_missing_codes);
  g_test_add_func ("/window/trace-follows-the-timeline", test_trace_follows_the_timeline);
  g_test_add_func ("/window/pinned-runs-are-compared", test_pinned_runs_are_compared);
  g_test_add_func ("/window/keys-choose-neurons-and-edges", test_keys_choose_neurons_and_edges);
  g_test_add_func ("/window/clicks-select-and-flip-cells", test_clicks_select_and_flip_cells);
  g_test_add_func ("/window/themes-reach-the-panels", test_themes_reach_the_panels);
  g_test_add_func ("/window/dialogs-and-menus-open", test_dialogs_and_menus_open);
  return g_test_run ();
}
