/* Drawing, typing and pasting data, and that none of it is lost. */
#include "data-helpers.h"

#include "app/data/data-panel.h"
#include "app/stage/scene-view.h"

#define XOR_CSV "x1,x2,t\n1,1,0\n1,0,1\n0,1,1\n0,0,0\n"

static GtkWidget *
panel_of (Run *run)
{
  return harness_find (run, CHALKNET_TYPE_DATA_PANEL);
}

/* At these shares of its width and height. */
static void
click_drawing (Run *run, double x, double y)
{
  GtkWidget *drawing = harness_find_named (run, "drawing");

  harness_click (run, drawing, x * gtk_widget_get_width (drawing), y * gtk_widget_get_height (drawing));
}

static void
run_pointer (Run *run, const char *arguments)
{
  g_autofree char *command = g_strconcat ("xdotool ", arguments, NULL);

  g_assert_true (g_spawn_command_line_sync (command, NULL, NULL, NULL, NULL));
  gdk_display_sync (gdk_display_get_default ());
  harness_wait (60);
  harness_settle (run);
}

static Run *
draw_two_points (void)
{
  Run *run = harness_open ("builtin:xor", "algorithm", "perceptron", NULL);

  harness_do (run, "new-data::points");
  harness_press (run, "Left Left space");
  g_assert_nonnull (harness_find_text (run, "once it has two classes"));
  g_assert_cmpstr (run_get_setup (run)->source, ==, "builtin:xor");
  click_button (run, panel_of (run), "● B");
  harness_press (run, "Up shift+Up space");
  return run;
}

#define TWO_POINTS "x1,x2,class\n-0.2,0,A\n-0.2,0.12,B\n"

static void
answer_with (Run *run, const char *response)
{
  GtkWindow *dialog = harness_dialog (run);

  g_assert_true (ADW_IS_MESSAGE_DIALOG (dialog));
  adw_message_dialog_response (ADW_MESSAGE_DIALOG (dialog), response);
  gtk_window_destroy (dialog);
  harness_wait (50);
  harness_settle (run);
}

static void
test_points_are_drawn_with_keys (void)
{
  Run *run = draw_two_points ();

  assert_run_has (run, TWO_POINTS);
  assert_controls_are_named (panel_of (run));
  g_assert_cmpstr (run_get_setup (run)->type->name, ==, "perceptron");
  click_button (run, panel_of (run), "Add a Class");
  harness_press (run, "Right Right Right space");
  g_assert_cmpuint (run_get_setup (run)->dataset->pipeline->n_classes, ==, 3);
  harness_press (run, "Delete");
  assert_run_has (run, TWO_POINTS);
  harness_press (run, "ctrl+z");
  g_assert_cmpuint (run_table (run)->n_rows, ==, 3);
  harness_press (run, "ctrl+shift+z");
  assert_run_has (run, TWO_POINTS);
  harness_close (run);
}

static void
test_a_stroke_is_one_step (void)
{
  Run *run = harness_open ("builtin:xor", NULL);

  harness_press (run, "ctrl+d");
  click_drawing (run, 0.4, 0.4);
  g_assert_cmpuint (run_table (run)->n_rows, ==, 5);
  run_pointer (run, "mousemove_relative 0 30 mousedown 1");
  for (int i = 0; i < 3; i++)
    run_pointer (run, "mousemove_relative 25 0");
  run_pointer (run, "mouseup 1");
  g_assert_cmpuint (run_table (run)->n_rows, ==, 9);
  run_pointer (run, "click 3");
  g_assert_cmpuint (run_table (run)->n_rows, ==, 8);
  harness_press (run, "ctrl+z ctrl+z");
  g_assert_cmpuint (run_table (run)->n_rows, ==, 5);
  harness_press (run, "ctrl+z");
  assert_run_has (run, XOR_CSV);

  /* Nothing that was made is left, so nothing is asked. */
  harness_do (run, "open::builtin:and");
  g_assert_null (harness_dialog (run));
  harness_close (run);
}

static void
test_the_plot_can_be_drawn_on (void)
{
  Run *run = harness_open ("builtin:xor", NULL);
  double raw[2];

  harness_do (run, "edit-data::points");
  gtk_check_button_set_active (harness_find (panel_of (run), GTK_TYPE_CHECK_BUTTON), TRUE);
  harness_settle (run);

  SceneView *plot = harness_find (harness_find_named (run, "plot"), CHALKNET_TYPE_SCENE_VIEW);
  int x = gtk_widget_get_width (GTK_WIDGET (plot)) / 2, y = gtk_widget_get_height (GTK_WIDGET (plot)) / 2;
  g_assert_true (scene_view_input_at (plot, x, y, raw));
  harness_click (run, GTK_WIDGET (plot), x, y);
  g_assert_cmpuint (run_table (run)->n_rows, ==, 5);
  g_assert_cmpfloat_with_epsilon (run_table (run)->columns[0].numbers[4], raw[0], 0.03);
  g_assert_cmpfloat_with_epsilon (run_table (run)->columns[1].numbers[4], raw[1], 0.03);
  g_assert_true (harness_cursor (run)->finished);

  click_button (run, panel_of (run), "Close");
  harness_click (run, GTK_WIDGET (plot), x, y);
  g_assert_cmpuint (run_table (run)->n_rows, ==, 5);
  harness_close (run);
}

static void
test_a_drawn_curve_is_a_regression (void)
{
  Run *run = harness_open ("builtin:letters", "algorithm", "hopfield", NULL);

  harness_do (run, "new-data::curve");
  harness_press (run, "space Right Up space");
  assert_run_has (run, "x,y\n0,0\n0.1,0.1\n");
  g_assert_null (run_get_setup (run)->dataset->pipeline->classes);
  harness_do (run, "undo-data");
  harness_do (run, "undo-data");
  harness_do (run, "undo-data");
  g_assert_cmpstr (run_get_setup (run)->type->name, ==, "hopfield");
  harness_close (run);
}

static void
test_a_table_is_typed (void)
{
  Run *run = harness_open ("builtin:xor", NULL);

  harness_do (run, "new-data::table");
  harness_press (run, "1 comma 5 Tab 2 Tab p Tab 3 Tab 4 Tab q Tab");
  assert_run_has (run, "x1,x2,y\n1.5,2,p\n3,4,q\n");
  assert_controls_are_named (panel_of (run));
  harness_press (run, "Up Up Up less b greater ampersand x Return");
  g_assert_cmpstr (run_table (run)->columns[0].name, ==, "<b>&x");
  click_button (run, panel_of (run), "Remove Column");
  assert_run_has (run, "x2,y\n2,p\n4,q\n");
  harness_press (run, "ctrl+z ctrl+z");
  assert_run_has (run, "x1,x2,y\n1.5,2,p\n3,4,q\n");
  harness_press (run, "ctrl+Tab space");
  g_assert_cmpuint (run_table (run)->n_columns, ==, 4);
  harness_close (run);
}

static void
test_a_first_row_keeps_the_algorithm (void)
{
  Run *run = harness_open ("builtin:xor", "algorithm", "perceptron", NULL);

  harness_do (run, "new-data::table");
  harness_press (run, "1 Tab 1 Tab 1 Tab");
  harness_press (run, "0 Tab 1 Tab 0 Tab");
  assert_run_has (run, "x1,x2,y\n1,1,1\n0,1,0\n");
  g_assert_cmpstr (run_get_setup (run)->type->name, ==, "perceptron");
  harness_close (run);
}

static void
test_a_bad_cell_is_named_and_keeps_the_run (void)
{
  Run *run = harness_open ("builtin:iris", NULL);
  const Table *before = run_table (run);

  harness_do (run, "edit-data::table");
  harness_press (run, "o o p s Return");
  g_assert_nonnull (harness_find_text (panel_of (run), "“oops”"));
  g_assert_true (run_table (run) == before);
  harness_press (run, "Up 9 Return");
  g_assert_cmpfloat (run_table (run)->columns[0].numbers[0], ==, 9);

  /* The keys go on past the cells that are on screen. */
  harness_do (run, "undo-data");
  harness_do (run, "undo-data");
  harness_do (run, "open::builtin:penguins");
  harness_press (run, "Tab Tab Tab Tab Tab Tab z Return");

  g_autofree char *typed = column_cell_text (&run_table (run)->columns[6], 1);
  g_assert_cmpstr (typed, ==, "z");
  harness_close (run);
}

static void
test_typing_never_lands_in_other_data (void)
{
  Run *run = harness_open ("builtin:iris", NULL);

  harness_do (run, "edit-data::table");
  harness_press (run, "Tab Tab Tab Tab z");
  harness_do (run, "open::builtin:xor");
  harness_do (run, "edit-data::points");
  assert_run_has (run, XOR_CSV);
  harness_close (run);
}

static void
test_cells_are_pasted_into_the_table (void)
{
  Run *run = harness_open ("builtin:xor", NULL);

  harness_do (run, "edit-data::table");
  copy_text ("0,5\t0,25\t1\r\n2\t3\t0\r\n");
  harness_press (run, "Down Down Down ctrl+v");
  harness_wait_until (run_table (run)->n_rows == 5);
  assert_run_has (run, "x1,x2,t\n1,1,0\n1,0,1\n0,1,1\n0.5,0.25,1\n2,3,0\n");
  harness_press (run, "ctrl+z");
  assert_run_has (run, XOR_CSV);
  harness_close (run);
}

static void
test_patterns_are_drawn_for_a_memory (void)
{
  Run *run = harness_open ("builtin:xor", NULL);

  harness_do (run, "edit-data::patterns");
  g_assert_cmpstr (run_get_setup (run)->type->name, ==, "hopfield");
  assert_controls_are_named (panel_of (run));
  harness_press (run, "Down Right space");
  click_drawing (run, 0.9, 0.95);
  click_button (run, panel_of (run), "Add a Pattern");
  g_assert_cmpuint (run_table (run)->n_rows, ==, 3);
  for (size_t i = 0; i < 35; i++)
    g_assert_cmpfloat (run_table (run)->columns[i].numbers[0], ==, i == 6 || i == 34);

  gtk_spin_button_set_value (harness_find (panel_of (run), GTK_TYPE_SPIN_BUTTON), 4);
  harness_settle (run);
  g_assert_cmpuint (run_get_setup (run)->dataset->pipeline->grid_width, ==, 4);
  click_button (run, panel_of (run), "Remove the Pattern");
  g_assert_cmpstr (run_get_setup (run)->dataset->pipeline->classes[0], ==, "B");

  g_autofree char *path = harness_path ("patterns.csv");
  harness_do (run, "save-data::%s", path);
  harness_do (run, "open::%s", path);
  g_assert_cmpuint (run_get_setup (run)->dataset->pipeline->grid_width, ==, 4);
  harness_close (run);
}

static void
test_drawn_data_is_saved_and_reopened (void)
{
  g_autofree char *csv = harness_path ("drawn.csv"), *demonstration = harness_path ("drawn.chalknet");
  Run *run = draw_two_points ();

  harness_do (run, "step");
  harness_do (run, "save::%s", demonstration);
  harness_press (run, "Right space");
  harness_do (run, "save-data::%s", csv);
  harness_do (run, "open::%s", demonstration);
  assert_run_has (run, TWO_POINTS);
  g_assert_cmpuint (harness_cursor (run)->position, ==, 1);
  harness_do (run, "open::%s", csv);
  assert_run_has (run, TWO_POINTS "-0.1,0.12,B\n");
  harness_close (run);
}

static void
test_other_data_asks_and_can_be_undone (void)
{
  Run *run = draw_two_points ();

  harness_do (run, "open::builtin:iris");
  answer_with (run, "cancel");
  assert_run_has (run, TWO_POINTS);
  harness_do (run, "open::builtin:iris");
  answer_with (run, "discard");
  g_assert_cmpuint (run_table (run)->n_rows, ==, 150);
  harness_press (run, "ctrl+z");
  assert_run_has (run, TWO_POINTS);
  harness_close (run);
}

static void
test_unfinished_data_is_not_lost_unasked (void)
{
  Run *run = harness_open ("builtin:xor", NULL);

  harness_do (run, "new-data::points");
  harness_press (run, "space");
  harness_do (run, "algorithm::adaline");
  g_assert_nonnull (harness_find_text (run, "once it has two classes"));
  harness_do (run, "close");
  answer_with (run, "cancel");
  g_assert_nonnull (harness_window (run));
  harness_do (run, "close");
  answer_with (run, "discard");
  harness_wait_until (harness_window (run) == NULL);
  harness_close (run);
}

static void
test_changed_weights_are_asked_about_and_undone_first (void)
{
  Run *run = draw_two_points ();

  run_move (run, &(Move){ MOVE_EDIT, .edits = &(Edit){ EDIT_WEIGHT, .value = 2 }, .n_edits = 1 });
  harness_settle (run);
  harness_press (run, "ctrl+z");
  g_assert_cmpuint (run_get_snapshot (run)->edits->len, ==, 0);
  assert_run_has (run, TWO_POINTS);
  harness_press (run, "ctrl+y Right space");
  answer_with (run, "cancel");
  assert_run_has (run, TWO_POINTS);
  g_assert_nonnull (harness_find_text (run, "The run was kept"));
  harness_close (run);
}

static void
test_large_data_is_not_edited (void)
{
  Run *run = harness_open ("builtin:moons", "points", "20000", NULL);

  harness_do (run, "edit-data::table");
  g_assert_nonnull (harness_find_text (panel_of (run), "At most 10000 rows"));
  harness_do (run, "set(('points','30'))");
  g_assert_nonnull (harness_find_text (panel_of (run), "30 rows"));
  harness_close (run);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_setenv ("GTK_A11Y", "test", TRUE);
  harness_init ();
  g_test_add_func ("/making/points-are-drawn-with-keys", test_points_are_drawn_with_keys);
  g_test_add_func ("/making/a-stroke-is-one-step", test_a_stroke_is_one_step);
  g_test_add_func ("/making/the-plot-can-be-drawn-on", test_the_plot_can_be_drawn_on);
  g_test_add_func ("/making/a-drawn-curve-is-a-regression", test_a_drawn_curve_is_a_regression);
  g_test_add_func ("/making/a-table-is-typed", test_a_table_is_typed);
  g_test_add_func ("/making/a-bad-cell-is-named-and-keeps-the-run", test_a_bad_cell_is_named_and_keeps_the_run);
  g_test_add_func ("/making/typing-never-lands-in-other-data", test_typing_never_lands_in_other_data);
  g_test_add_func ("/making/cells-are-pasted-into-the-table", test_cells_are_pasted_into_the_table);
  g_test_add_func ("/making/patterns-are-drawn-for-a-memory", test_patterns_are_drawn_for_a_memory);
  g_test_add_func ("/making/drawn-data-is-saved-and-reopened", test_drawn_data_is_saved_and_reopened);
  g_test_add_func ("/making/other-data-asks-and-can-be-undone", test_other_data_asks_and_can_be_undone);
  g_test_add_func ("/making/unfinished-data-is-not-lost-unasked", test_unfinished_data_is_not_lost_unasked);
  g_test_add_func ("/making/changed-weights-are-asked-about-and-undone-first",
                   test_changed_weights_are_asked_about_and_undone_first);
  g_test_add_func ("/making/large-data-is-not-edited", test_large_data_is_not_edited);
  g_test_add_func ("/making/a-first-row-keeps-the-algorithm", test_a_first_row_keeps_the_algorithm);
  return g_test_run ();
}
