/* A seeded monkey: actions, buttons, entries and clicks in any order, often without waiting for the one before.
 * Any warning is fatal. CHALKNET_MONKEY="FIRST COUNT" chooses other seeds, and each move is printed. */
#include "data-helpers.h"

#include "app/shell/chooser.h"
#include "app/stage/scene-view.h"

#define N_MOVES 150

/* FILE stands for a path without its suffix. */
static const char *const actions[] = {
  "step",
  "step",
  "step-back",
  "rewind",
  "play",
  "finish",
  "until-mistake",
  "until-epoch(uint32 3)",
  "seek(uint64 40)",
  "seek-mark(-1)",
  "grain::phase",
  "grain::sample",
  "grain::epoch",
  "undo",
  "redo",
  "cancel",
  "escape",
  "present",
  "present",
  "ask-the-class",
  "setup",
  "what-if",
  "try",
  "trace",
  "compare",
  "pin",
  "unpin",
  "select-neuron(1)",
  "select-edge(-1)",
  "zoom(1)",
  "pan((1,1))",
  "x-axis(1)",
  "output(1)",
  "log-error",
  "ghosts",
  "theme::dark",
  "theme::light",
  "switch-focus",
  "set(('hidden','3,2'))",
  "set(('rate','5'))",
  "set(('scale','none'))",
  "set(('test','0.5'))",
  "reset-parameters",
  "open::builtin:xor",
  "open::builtin:iris",
  "open::builtin:letters",
  "open::builtin:sunspots",
  "open::builtin:moons",
  "open::FILE.json",
  "open::FILE.chalknet",
  "import::FILE.csv",
  "save::FILE.chalknet",
  "export-model::FILE.json",
  "save-data::FILE.csv",
  "apply-model::FILE.csv",
  "review-data",
  "first-weights",
  "export-code-dialog::formula",
  "edit-data::points",
  "edit-data::table",
  "new-data::patterns",
  "new-data::curve",
  "undo-data",
  "redo-data",
  "paste-data",
  "lesson::builtin:01-perceptron",
  "lesson-turn(1)",
  "lesson-close",
  "practice",
  "practice-show",
  "practice-close",
};

static const char *const typed[] = { "0", "2", "-1,5", "1e308", "", "<b>&", "A" };

#define choose(random, array) ((array)[g_rand_int_range (random, 0, G_N_ELEMENTS (array))])

static void
send_action (Run *run, GRand *random, const char *stem)
{
  g_autoptr (GString) action = g_string_new (choose (random, actions));

  g_string_replace (action, "FILE", stem, 0);
  g_test_message ("%s", action->str);
  harness_send (run, "%s", action->str);
}

static void
change_algorithm (Run *run, GRand *random)
{
  int count = 0;

  while (algorithm_list[count] != NULL)
    count++;

  const char *name = algorithm_list[g_rand_int_range (random, 0, count)]->learner->name;
  g_test_message ("algorithm %s", name);
  harness_send (run, "algorithm::%s", name);
}

static GtkWidget *
pick (gpointer root, GType type, GRand *random)
{
  g_autoptr (GPtrArray) widgets = harness_list (root, type);
  guint32 number = g_rand_int (random);
  GtkWidget *widget = widgets->len > 0 ? widgets->pdata[number % widgets->len] : NULL;

  return widget != NULL && gtk_widget_is_sensitive (widget) ? g_object_ref (widget) : NULL;
}

/* Menus and the window's own buttons are left alone: the actions above cover the one, and the other would end it. */
static void
press_button (gpointer root, GRand *random)
{
  g_autoptr (GtkWidget) button = pick (root, GTK_TYPE_BUTTON, random);

  if (button == NULL || gtk_widget_get_ancestor (button, GTK_TYPE_MENU_BUTTON) != NULL
      || gtk_widget_get_ancestor (button, GTK_TYPE_DROP_DOWN) != NULL
      || gtk_widget_get_ancestor (button, GTK_TYPE_WINDOW_CONTROLS) != NULL)
    return;

  GtkLabel *label = harness_find (button, GTK_TYPE_LABEL);
  g_test_message ("button %s", label != NULL ? gtk_label_get_text (label) : gtk_widget_get_tooltip_text (button) ?: "");
  g_signal_emit_by_name (button, "clicked");
}

static void
type_in_entry (gpointer root, GRand *random)
{
  g_autoptr (GtkWidget) entry = pick (root, GTK_TYPE_ENTRY, random);
  const char *text = choose (random, typed);

  if (entry == NULL)
    return;
  g_test_message ("type %s", text);
  gtk_widget_grab_focus (entry);
  gtk_editable_set_text (GTK_EDITABLE (entry), text);
  if (g_rand_boolean (random))
    g_signal_emit_by_name (entry, "activate");
}

/* Real input, without waiting for a run that may never end. */
static void
drag_on_picture (Run *run, GRand *random)
{
  g_autoptr (GtkWidget) picture =
      pick (run, g_rand_boolean (random) ? CHALKNET_TYPE_SCENE_VIEW : GTK_TYPE_DRAWING_AREA, random);
  double across = g_rand_double_range (random, 0.1, 0.8), down = g_rand_double_range (random, 0.2, 0.8), x, y;
  int length = g_rand_int_range (random, 0, 2) * 20;

  if (picture == NULL
      || !gtk_widget_translate_coordinates (picture, GTK_WIDGET (harness_window (run)),
                                            across * gtk_widget_get_width (picture),
                                            down * gtk_widget_get_height (picture), &x, &y))
    return;
  /* A picture that awaits its layout can reach past the window, and GTK warns of a press on the frame. */
  if (!gtk_widget_contains (GTK_WIDGET (harness_window (run)), x, y))
    return;

  g_autofree char *command =
      g_strdup_printf ("xdotool mousemove %.0f %.0f mousedown 1 mousemove_relative %d 0 mouseup 1", x, y, length);
  g_test_message ("%s", command);
  g_assert_true (g_spawn_command_line_sync (command, NULL, NULL, NULL, NULL));
}

static void
use_dialog (GtkWindow *dialog, GRand *random)
{
  int deed = g_rand_int_range (random, 0, 4);

  if (deed == 0)
    gtk_window_close (dialog);
  else if (deed == 1)
    type_in_entry (dialog, random);
  else
    press_button (dialog, random);
}

static void
make_move (Run *run, GRand *random, const char *stem)
{
  int deed = g_rand_int_range (random, 0, 20);

  if (harness_dialog (run) != NULL)
    use_dialog (harness_dialog (run), random);
  else if (deed < 11)
    send_action (run, random, stem);
  else if (deed < 12)
    change_algorithm (run, random);
  else if (deed < 16)
    press_button (run, random);
  else if (deed < 18)
    type_in_entry (run, random);
  else
    drag_on_picture (run, random);
  harness_wait (g_rand_boolean (random) ? 0 : 30);
}

/* In place of GTK's file chooser, which leaks in many places of its own. */
static void
choose_file (const char *stem, const FileRequest *request, Reply *reply)
{
  g_autofree char *path = g_strconcat (stem, request->save_as != NULL ? strrchr (request->save_as, '.') : ".csv", NULL);

  reply_give (reply, path);
}

static void
test_monkey (gconstpointer seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (GPOINTER_TO_UINT (seed));
  g_autofree char *stem = harness_path ("monkey");
  Run *run = harness_open ("builtin:xor", NULL);

  g_signal_handlers_disconnect_by_func (workspace_of (run), dialog_choose_file, harness_window (run));
  g_signal_connect_swapped (workspace_of (run), "choose-file", G_CALLBACK (choose_file), stem);
  copy_text ("a\tb\n1\tp\n2\tq\n");
  for (int i = 0; i < N_MOVES; i++)
    make_move (run, random, stem);

  /* The window still works. */
  run_pause (run);
  harness_settle (run);
  for (int i = 0; i < 100 && harness_dialog (run) != NULL; i++)
    {
      gtk_window_close (harness_dialog (run));
      harness_settle (run);
    }
  harness_do (run, "open::builtin:and");
  if (harness_dialog (run) != NULL)
    harness_answer (run, "discard");
  harness_do (run, "seek(uint64 2)");
  g_assert_cmpstr (run_get_setup (run)->source, ==, "builtin:and");
  g_assert_cmpuint (harness_cursor (run)->position, ==, 2);
  harness_close (run);
}

int
main (int argc, char **argv)
{
  g_auto (GStrv) range = g_strsplit (g_getenv ("CHALKNET_MONKEY") ?: "1 3", " ", 2);
  guint first = g_ascii_strtoull (range[0], NULL, 10), count = g_ascii_strtoull (range[1] ?: "1", NULL, 10);

  g_test_init (&argc, &argv, NULL);
  harness_init ();
  for (guint seed = first; seed < first + count; seed++)
    {
      g_autofree char *name = g_strdup_printf ("/monkey/seed-%u", seed);

      g_test_add_data_func (name, GUINT_TO_POINTER (seed), test_monkey);
    }
  return g_test_run ();
}
