/* The set-up, What if, Try an input, the tables and choosing in the panels. */
#include "harness.h"

#include "algorithms/layered/layered-network.h"
#include "app/tools/try-panel.h"
#include "app/tools/what-if-panel.h"
#include "app/stage/scene-view.h"
#include "app/widgets/text-table.h"

static const Layer *
first_layer (Session *session)
{
  return &network_as_layered (session_get_snapshot (session)->now->network)->layers[0];
}

static const char *
setting (Session *session, const char *name)
{
  return settings_get (session_get_setup (session)->settings, name);
}

static gpointer
nth (gpointer root, GType type, guint index)
{
  g_autoptr (GPtrArray) found = harness_list (root, type);

  g_assert_cmpuint (index, <, found->len);
  return found->pdata[index];
}

static void
click_text (Session *session, gpointer root, const char *text)
{
  g_signal_emit_by_name (gtk_widget_get_ancestor (harness_find_text (root, text), GTK_TYPE_BUTTON), "clicked");
  harness_settle (session);
}

static void
test_setup_takes_and_refuses_values (void)
{
  Session *session = harness_open ("builtin:xor", NULL);

  harness_do (session, "setup");
  harness_enter (session, harness_find_named (session, "rate"), "0,25");
  g_assert_cmpstr (setting (session, "rate"), ==, "0.25");
  harness_enter (session, harness_find_named (session, "hidden"), "5,2");
  g_assert_cmpuint (first_layer (session)->n_units, ==, 5);

  harness_enter (session, harness_find_named (session, "rate"), "-1");
  g_assert_cmpstr (setting (session, "rate"), ==, "0.25");
  g_assert_nonnull (harness_find_text (session, "It must be a number"));
  harness_enter (session, harness_find_named (session, "rate"), "");
  g_assert_null (settings_get (session_get_setup (session)->given, "rate"));
  harness_close (session);
}

static void
test_setup_lists_every_parameter (void)
{
  Session *session = harness_open ("builtin:references", NULL);

  harness_do (session, "setup");
  for (const Algorithm *const *algorithm = algorithm_list; *algorithm != NULL; algorithm++)
    {
      harness_do (session, "algorithm::%s", (*algorithm)->learner->name);
      g_assert_true (session_get_setup (session)->type == (*algorithm)->learner);
      for (ParameterList parameter = (*algorithm)->learner->parameters; *parameter != NULL; parameter++)
        g_assert_cmpint (harness_find_named (session, (*parameter)->name) != NULL, ==,
                         settings_make_relevant (session_get_setup (session)->settings, *parameter));
    }
  harness_close (session);
}

/* For inputs of ±1 with the bias's 1, the limit 2 / ‖x‖² is 2/3. */
static void
test_adaline_marks_its_limit (void)
{
  Session *session = harness_open ("builtin:and", "algorithm", "adaline", NULL);

  harness_do (session, "setup");
  g_assert_nonnull (harness_find_text (harness_find_named (session, "rate"), "0.67"));
  harness_close (session);
}

static void
test_quick_changes_all_count (void)
{
  Session *session = harness_open ("builtin:xor", NULL);

  harness_send (session, "open::builtin:moons");
  harness_send (session, "set(('rate','0.2'))");
  harness_do (session, "set(('seed','9'))");
  g_assert_cmpstr (session_get_setup (session)->source, ==, "builtin:moons");
  g_assert_cmpstr (setting (session, "rate"), ==, "0.2");

  harness_do (session, "algorithm::adaline");
  g_assert_null (settings_get (session_get_setup (session)->given, "rate"));
  g_assert_cmpstr (setting (session, "seed"), ==, "9");
  harness_close (session);
}

static void
test_an_edit_can_be_undone (void)
{
  Session *session = harness_open ("builtin:and", "algorithm", "perceptron", NULL);

  harness_do (session, "what-if");
  harness_enter (session, nth (harness_find (session, CHALKNET_TYPE_WHAT_IF_PANEL), GTK_TYPE_ENTRY, 2), "−1,5");
  g_assert_cmpfloat (first_layer (session)->weights[1], ==, -1.5);
  harness_do (session, "undo");
  g_assert_cmpfloat (first_layer (session)->weights[1], ==, 0);
  harness_do (session, "redo");
  g_assert_cmpfloat (first_layer (session)->weights[1], ==, -1.5);
  harness_close (session);
}

static void
test_first_weights_are_typed (void)
{
  Session *session = harness_open ("builtin:and", "algorithm", "adaline", NULL);

  harness_do (session, "step");
  harness_do (session, "what-if");
  click_text (session, session, "First Weights");

  GtkWindow *dialog = harness_dialog (session);
  gtk_editable_set_text (nth (dialog, GTK_TYPE_ENTRY, 0), "0.1");
  gtk_editable_set_text (nth (dialog, GTK_TYPE_ENTRY, 1), "0.2");
  gtk_editable_set_text (nth (dialog, GTK_TYPE_ENTRY, 2), "three");
  click_text (session, dialog, "Start");
  g_assert_cmpuint (session_get_snapshot (session)->edits->len, ==, 0);
  gtk_editable_set_text (nth (dialog, GTK_TYPE_ENTRY, 2), "0.3");
  click_text (session, dialog, "Start");

  g_assert_cmpuint (harness_cursor (session)->position, ==, 0);
  g_assert_cmpfloat (first_layer (session)->weights[0], ==, 0.1);
  g_assert_cmpfloat (first_layer (session)->weights[1], ==, 0.2);
  g_assert_cmpfloat (first_layer (session)->biases[0], ==, 0.3);
  harness_close (session);
}

static void
test_first_weights_outlast_a_change_of_rate (void)
{
  Session *session = harness_open ("builtin:xor", NULL);

  runner_move (session_command (session),
               &(Move){ MOVE_EDIT, .edits = &(Edit){ EDIT_WEIGHT, .value = 0.125 }, .n_edits = 1 });
  harness_do (session, "step");
  harness_send (session, "set(('rate','0.3'))");
  harness_do (session, "set(('momentum','0.5'))");
  g_assert_null (harness_dialog (session));
  g_assert_cmpstr (setting (session, "rate"), ==, "0.3");
  g_assert_cmpfloat (first_layer (session)->weights[0], ==, 0.125);

  /* They are still unsaved, and mean nothing in another network. */
  harness_do (session, "set(('hidden','2'))");
  g_assert_nonnull (harness_dialog (session));
  harness_close (session);
}

static void
test_what_if_keeps_the_answer_back (void)
{
  Session *session = harness_open ("builtin:and", "algorithm", "adaline", NULL);

  harness_press (session, "w 2 a");

  GtkEditable *weight = nth (harness_find (session, CHALKNET_TYPE_WHAT_IF_PANEL), GTK_TYPE_ENTRY, 1);
  g_autofree char *first = g_strdup (gtk_editable_get_text (weight));
  harness_press (session, "Next");
  g_assert_cmpstr (gtk_editable_get_text (weight), ==, first);
  harness_press (session, "Next");
  g_assert_cmpstr (gtk_editable_get_text (weight), !=, first);
  harness_close (session);
}

static void
test_keys_reach_the_side_panel_and_leave_it (void)
{
  Session *session = harness_open ("builtin:xor", NULL);

  harness_press (session, "w F6 Tab 2 Return Right");
  g_assert_cmpfloat (observation_get_number (session_get_snapshot (session)->now, VALUE_RATE), ==, 2);
  g_assert_cmpuint (harness_cursor (session)->position, ==, 1);
  harness_close (session);
}

static void
test_enter_hands_the_keys_back (void)
{
  Session *session = harness_open ("builtin:xor", NULL);

  harness_press (session, "w F6 Tab 2 Return ctrl+z");
  g_assert_cmpuint (session_get_snapshot (session)->edits->len, ==, 0);

  harness_do (session, "setup");
  gtk_widget_grab_focus (harness_find (harness_find_named (session, "rate"), GTK_TYPE_ENTRY));
  harness_press (session, "x Return BackSpace 2 Return Right");
  g_assert_cmpstr (setting (session, "rate"), ==, "2");
  g_assert_cmpuint (harness_cursor (session)->position, ==, 1);
  harness_close (session);
}

static int
count_changed_cells (Session *session, const double *pattern)
{
  size_t n_cells;
  const double *cue = observation_get (session_get_snapshot (session)->now, VALUE_INPUTS, 0, &n_cells);
  int count = 0;

  for (size_t i = 0; i < n_cells; i++)
    count += cue[i] != pattern[i];
  return count;
}

/* A letter has 35 cells, and a tenth of them, rounded up, is 4. */
static void
test_a_cue_is_corrupted_at_a_press (void)
{
  Session *session = harness_open ("builtin:letters", "algorithm", "hopfield", NULL);
  g_autoptr (Snapshot) start = shared_ref (session_get_snapshot (session));
  const double *cue = observation_get (start->now, VALUE_INPUTS, 0, NULL);

  harness_do (session, "what-if");
  click_text (session, session, "Add Noise");
  g_assert_cmpint (count_changed_cells (session, cue), ==, 4);
  harness_do (session, "undo");
  click_text (session, session, "Invert");
  g_assert_cmpint (count_changed_cells (session, cue), ==, 35);
  harness_close (session);
}

static gboolean
is_shown_as_success (Session *session, const char *stop)
{
  for (GtkWidget *widget = harness_find_text (session, stop); widget != NULL; widget = gtk_widget_get_parent (widget))
    if (gtk_widget_has_css_class (widget, "strip"))
      return gtk_widget_has_css_class (widget, "converged");
  g_assert_not_reached ();
}

static void
test_a_spurious_recall_is_no_success (void)
{
  Session *session = harness_open ("builtin:letters", "algorithm", "hopfield", NULL);

  harness_press (session, "w End");
  g_assert_true (is_shown_as_success (session, "The cue recalls"));
  click_text (session, session, "Invert");
  harness_do (session, "finish");
  g_assert_false (is_shown_as_success (session, "spurious state"));
  harness_close (session);
}

static void
test_a_stroke_on_a_cue_is_undone_whole (void)
{
  Session *session = harness_open ("builtin:letters", "algorithm", "hopfield", NULL);
  GtkWidget *view = harness_find (harness_find_named (session, "network"), CHALKNET_TYPE_SCENE_VIEW);
  int n_strokes = 0;

  harness_do (session, "what-if");
  click_text (session, session, "Erase");

  guint n_before = session_get_snapshot (session)->edits->len;
  const Scene *scene = scene_view_get_scene (CHALKNET_SCENE_VIEW (view));
  for (int x = 0; n_strokes == 0 && x < gtk_widget_get_width (view); x += 4)
    for (int y = 0; n_strokes == 0 && y < gtk_widget_get_height (view); y += 4)
      if (scene_hit (scene, x, y).kind == HIT_EDIT)
        {
          harness_drag (session, view, x + 4, y + 4, 0, 80);
          n_strokes++;
        }
  g_assert_cmpuint (session_get_snapshot (session)->edits->len, >=, n_before + 2);
  harness_do (session, "undo");
  g_assert_cmpuint (session_get_snapshot (session)->edits->len, ==, n_before);
  harness_close (session);
}

static void
test_trying_trains_nothing (void)
{
  Session *session = harness_open ("builtin:xor", NULL);
  GtkWidget *plot = harness_find_named (session, "plot");

  harness_click (session, plot, gtk_widget_get_width (plot) / 2.0, gtk_widget_get_height (plot) / 2.0);
  g_assert_true (session_get_shown (session)->is_probe);
  harness_do (session, "try");
  harness_enter (session, harness_find (session, CHALKNET_TYPE_TRY_PANEL), "0.75");
  g_assert_cmpfloat (observation_get (session_get_shown (session)->now, VALUE_INPUTS, 0, NULL)[0], ==, 0.75);
  g_assert_cmpuint (harness_cursor (session)->position, ==, 0);
  harness_do (session, "step");
  g_assert_false (session_get_shown (session)->is_probe);
  harness_close (session);
}

static guint
count_rows (Session *session)
{
  GtkColumnView *table = harness_find (harness_find (session, CHALKNET_TYPE_TEXT_TABLE), GTK_TYPE_COLUMN_VIEW);

  return g_list_model_get_n_items (G_LIST_MODEL (gtk_column_view_get_model (table)));
}

static void
test_trace_follows_the_timeline (void)
{
  Session *session = harness_open ("builtin:and", "algorithm", "perceptron", NULL);

  harness_press (session, "t 2 Right Right Right");
  g_assert_cmpuint (count_rows (session), ==, 3);
  harness_press (session, "Left");
  g_assert_cmpuint (count_rows (session), ==, 2);
  harness_close (session);
}

static void
test_pinned_runs_are_compared (void)
{
  Session *session = harness_open ("builtin:xor", "algorithm", "perceptron", NULL);

  harness_press (session, "End p c");
  harness_do (session, "algorithm::backprop");
  harness_do (session, "finish");
  g_assert_cmpuint (count_rows (session), ==, 2);
  g_assert_nonnull (harness_find_text (harness_find (session, CHALKNET_TYPE_TEXT_TABLE), "cycle"));
  g_assert_nonnull (harness_find_text (harness_find (session, CHALKNET_TYPE_TEXT_TABLE), "100.0%"));
  g_assert_nonnull (harness_find_text (harness_find (session, CHALKNET_TYPE_TEXT_TABLE), "learning rate 0.5"));
  harness_do (session, "unpin");
  g_assert_cmpuint (session_get_view (session)->n_pinned, ==, 0);
  harness_close (session);
}

static void
test_keys_choose_neurons_and_edges (void)
{
  Session *session = harness_open ("builtin:xor", NULL);
  const Selection *selection = &session_get_view (session)->selection;

  harness_press (session, "Down Down");
  g_assert_cmpint (selection->kind, ==, SELECTED_NEURON);
  g_assert_cmpint (selection->unit, ==, 1);
  harness_press (session, "shift+Down");
  g_assert_cmpint (selection->kind, ==, SELECTED_EDGE);
  harness_press (session, "Escape");
  g_assert_cmpint (selection->kind, ==, SELECTED_NOTHING);
  harness_close (session);
}

static Hit
click_first (Session *session, int kind)
{
  SceneView *view = harness_find (harness_find_named (session, "network"), CHALKNET_TYPE_SCENE_VIEW);

  for (int y = 40; y < gtk_widget_get_height (GTK_WIDGET (view)); y += 4)
    for (int x = 0; x < gtk_widget_get_width (GTK_WIDGET (view)); x += 4)
      {
        Hit hit = scene_hit (scene_view_get_scene (view), x, y);

        if ((int) hit.kind == kind)
          {
            harness_click (session, GTK_WIDGET (view), x, y);
            return hit;
          }
      }
  g_assert_not_reached ();
}

static void
test_clicks_select_and_flip_cells (void)
{
  Session *session = harness_open ("builtin:xor", NULL);
  Selection clicked = click_first (session, HIT_SELECTION).selection;

  g_assert_true (selection_equal (session_get_view (session)->selection, clicked));
  harness_close (session);

  session = harness_open ("builtin:letters", "algorithm", "hopfield", NULL);
  harness_do (session, "finish");
  click_first (session, HIT_EDIT);
  g_assert_cmpuint (session_get_snapshot (session)->edits->len, ==, 1);
  harness_close (session);
}

static void
test_themes_reach_the_panels (void)
{
  Session *session = harness_open ("builtin:xor", NULL);

  harness_do (session, "theme::dark");
  g_assert_true (session_get_view (session)->theme == &theme_dark);
  harness_do (session, "theme::contrast");
  g_assert_true (session_get_view (session)->theme == &theme_contrast);
  harness_do (session, "theme::system");
  harness_close (session);
}

static void
test_dialogs_and_menus_open (void)
{
  static const char *const actions[] = { "shortcuts", "about", "export-picture::plot" };
  Session *session = harness_open ("builtin:iris", "algorithm", "gmdh", NULL);
  g_autoptr (GPtrArray) buttons = harness_list (session, GTK_TYPE_MENU_BUTTON);

  for (guint i = 0; i < buttons->len; i++)
    {
      gtk_menu_button_popup (buttons->pdata[i]);
      harness_wait (30);
      g_assert_nonnull (gtk_menu_button_get_popover (buttons->pdata[i]));
      gtk_menu_button_popdown (buttons->pdata[i]);
    }
  for (size_t i = 0; i < G_N_ELEMENTS (actions); i++)
    {
      harness_do (session, "%s", actions[i]);
      g_assert_nonnull (harness_dialog (session));
      gtk_window_close (harness_dialog (session));
    }
  harness_close (session);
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
  g_test_add_func ("/window/trace-follows-the-timeline", test_trace_follows_the_timeline);
  g_test_add_func ("/window/pinned-runs-are-compared", test_pinned_runs_are_compared);
  g_test_add_func ("/window/keys-choose-neurons-and-edges", test_keys_choose_neurons_and_edges);
  g_test_add_func ("/window/clicks-select-and-flip-cells", test_clicks_select_and_flip_cells);
  g_test_add_func ("/window/themes-reach-the-panels", test_themes_reach_the_panels);
  g_test_add_func ("/window/dialogs-and-menus-open", test_dialogs_and_menus_open);
  return g_test_run ();
}
