/* The transport, the keys and the timeline. */
#include "harness.h"

#include "app/run/prompts.h"
#include "app/shell/timeline-bar.h"
#include "app/stage/scene-view.h"

static Network *
train_straight (const char *source, const char *algorithm, Until until)
{
  g_autoptr (Settings) given = settings_new_with ("algorithm", algorithm, NULL);
  g_autoptr (Setup) setup = setup_load (source, given, NULL, NULL);
  g_autoptr (Experiment) experiment = experiment_new (setup, HISTORY_NONE);

  experiment_run (experiment, until, NULL);

  g_autoptr (Snapshot) snapshot = experiment_snapshot (experiment, 0, NULL);
  return shared_ref (snapshot->result);
}

static void
test_every_algorithm_finishes_as_a_straight_run (void)
{
  for (const Algorithm *const *algorithm = algorithm_list; *algorithm != NULL; algorithm++)
    {
      const char *source = (*algorithm)->menu_group == NULL ? "builtin:moons" : "builtin:references";
      Run *run = harness_open (source, "algorithm", (*algorithm)->learner->name, NULL);
      g_autoptr (Network) expected = train_straight (source, (*algorithm)->learner->name, (Until){ UNTIL_END });

      harness_do (run, "step");
      harness_do (run, "grain::epoch");
      harness_do (run, "step");
      harness_do (run, "step-back");
      harness_do (run, "finish");
      g_assert_true (harness_cursor (run)->finished);
      g_assert_true (network_equal (run_get_snapshot (run)->result, expected));
      harness_close (run);
    }
}

static void
test_next_button_names_the_phase (void)
{
  Run *run = harness_open ("builtin:xor", NULL);

  harness_do (run, "step");
  harness_do (run, "step");

  GtkWidget *next = harness_find_text (run, "Next: update weights");
  g_assert_nonnull (next);
  harness_click (run, next, 5, 5);
  g_assert_cmpuint (harness_cursor (run)->position, ==, 3);
  harness_close (run);
}

static void
test_clicker_keys (void)
{
  Run *run = harness_open ("builtin:xor", NULL);

  harness_press (run, "Right Next Next Left");
  g_assert_cmpuint (harness_cursor (run)->position, ==, 2);
  harness_press (run, "Home 2 Right");
  g_assert_cmpuint (harness_cursor (run)->position, ==, 3);
  harness_press (run, "3 Right Right Prior");
  g_assert_cmpuint (harness_cursor (run)->position, ==, 12);
  harness_press (run, "space");
  g_assert_true (run_is_running (run));
  harness_press (run, "space");
  g_assert_false (run_is_running (run));
  harness_press (run, "End");
  g_assert_true (harness_cursor (run)->finished);
  harness_close (run);
}

static void
test_typing_keeps_its_keys (void)
{
  Run *run = harness_open ("builtin:xor", NULL);

  harness_do (run, "setup");
  gtk_widget_grab_focus (harness_find (harness_find_named (run, "seed"), GTK_TYPE_ENTRY));
  harness_press (run, "3 Left 2 Return");
  g_assert_cmpstr (settings_get (run_get_setup (run)->settings, "seed"), ==, "23");
  g_assert_cmpint (run_get_grain (run), ==, GRAIN_PHASE);
  harness_close (run);
}

static void
test_timeline_seeks (void)
{
  Run *run = harness_open ("builtin:xor", "stop", "never", "epochs", "100", NULL);
  GtkWidget *slider = harness_find (harness_find (run, CHALKNET_TYPE_TIMELINE_BAR), GTK_TYPE_SCALE);

  harness_do (run, "finish");
  harness_click (run, slider, gtk_widget_get_width (slider) / 2.0, gtk_widget_get_height (slider) / 2.0);
  g_assert_cmpfloat_with_epsilon (harness_cursor (run)->position, 600, 30);
  harness_close (run);
}

static void
test_run_until (void)
{
  Run *run = harness_open ("builtin:xor", NULL);
  g_autoptr (Network) expected = train_straight ("builtin:xor", "backprop", (Until){ UNTIL_EPOCH, 7 });

  harness_do (run, "until-error(0.1)");
  g_assert_cmpfloat (harness_cursor (run)->error, <, 0.1);
  g_assert_false (harness_cursor (run)->finished);
  harness_do (run, "until-epoch(uint32 7)");
  g_assert_true (network_equal (run_get_snapshot (run)->result, expected));
  harness_do (run, "until-mistake");
  g_assert_true (harness_cursor (run)->made_mistake);
  harness_close (run);
}

/* Without the pause, this seek would take days. */
static void
test_a_slow_move_can_be_paused (void)
{
  Run *run = harness_open ("builtin:digits", "stop", "never", "epochs", "100000000", NULL);

  harness_send (run, "seek(uint64 100000000000)");
  harness_wait_until (run_is_running (run));
  harness_do (run, "play");
  g_assert_false (run_is_running (run));
  g_assert_false (harness_cursor (run)->finished);
  harness_close (run);
}

static void
test_asking_takes_two_presses (void)
{
  Run *run = harness_open ("builtin:xor", NULL);

  harness_press (run, "a Right");
  g_assert_true (harness_view (run)->asks);
  g_assert_nonnull (harness_find_text (run, "Show the answer"));
  harness_press (run, "Right");
  g_assert_false (harness_view (run)->asks);
  g_assert_cmpuint (harness_cursor (run)->position, ==, 1);
  harness_close (run);
}

static void
test_stop_is_explained (void)
{
  Run *run = harness_open ("builtin:xor", "algorithm", "perceptron", NULL);

  harness_do (run, "finish");
  g_assert_nonnull (harness_find_text (run, "line"));
  harness_do (run, "step-back");
  g_assert_null (harness_find_text (run, "line separates"));
  harness_close (run);
}

static void
set_animations (gboolean are_on)
{
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", are_on, NULL);
}

static gboolean
is_any_panel_moving (Run *run)
{
  g_autoptr (GPtrArray) views = harness_list (run, CHALKNET_TYPE_SCENE_VIEW);

  for (guint i = 0; i < views->len; i++)
    if (scene_view_is_moving (views->pdata[i]))
      return TRUE;
  return FALSE;
}

static gboolean
rests (GdkFrameClock *clock)
{
  gint64 frames = gdk_frame_clock_get_frame_counter (clock);

  harness_wait (1200);
  return gdk_frame_clock_get_frame_counter (clock) == frames;
}

static void
test_a_paused_window_draws_nothing (void)
{
  Run *run = harness_open ("builtin:xor", NULL);
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (harness_window (run)));

  set_animations (TRUE);
  harness_wait (300);
  harness_send (run, "step");
  harness_wait_until (!run_is_busy (run) && !is_any_panel_moving (run));
  set_animations (FALSE);
  harness_wait_until (rests (clock));
  harness_close (run);
}

static void
test_messages_may_follow_each_other_at_once (void)
{
  Run *run = harness_open ("builtin:xor", NULL);

  set_animations (TRUE);
  for (int i = 1; i <= 5; i++)
    {
      prompt_tell (run, "Message %d", i);
      harness_wait (20);
    }
  g_assert_nonnull (harness_find_text (run, "Message 5"));
  harness_wait_until (harness_find_text (run, "Message") == NULL);
  set_animations (FALSE);
  harness_close (run);
}

static void
test_any_burst_of_actions_settles (void)
{
  static const char *const actions[] = {
    "play",
    "finish",
    "step",
    "step-back",
    "rewind",
    "grain::epoch",
    "grain::phase",
    "algorithm::gmdh",
    "algorithm::madaline",
    "algorithm::backprop",
    "algorithm::hopfield",
    "open::builtin:iris",
    "open::builtin:letters",
    "open::builtin:and",
    "open::missing.csv",
    "trace",
    "compare",
    "pin",
    "setup",
    "what-if",
    "try",
    "select-edge(-1)",
    "select-neuron(1)",
    "zoom(2)",
    "output(2)",
    "x-axis(3)",
    "cancel",
    "present",
    "ask-the-class",
    "escape",
  };

  for (int round = 0; round < 3; round++)
    {
      Run *run = harness_open ("builtin:xor", NULL);
      g_autoptr (GRand) random = g_rand_new_with_seed (round);

      set_animations (round > 0);
      for (int i = 0; i < 120; i++)
        {
          harness_send (run, "%s", actions[g_rand_int_range (random, 0, G_N_ELEMENTS (actions))]);
          harness_wait (g_rand_int_range (random, 0, 12));
        }
      harness_do (run, "rewind");
      g_assert_cmpuint (harness_cursor (run)->position, ==, 0);
      harness_send (run, "finish");
      harness_send (run, "pin");
      harness_close (run);
    }
  set_animations (FALSE);
}

static void
test_buttons_stay_put_between_steps (void)
{
  Run *run = harness_open ("builtin:and", "algorithm", "perceptron", NULL);
  GtkWidget *next = gtk_widget_get_ancestor (harness_find_text (run, "Next: compute"), GTK_TYPE_BUTTON);
  int width = gtk_widget_get_width (next);

  harness_do (run, "step");
  g_assert_nonnull (harness_find_text (next, "Next: update"));
  g_assert_cmpint (gtk_widget_get_width (next), ==, width);
  harness_close (run);
}

static void
test_closed_window_leaves_the_theme (void)
{
  Run *run = harness_open ("builtin:xor", NULL);
  g_autoptr (GtkWindow) window = g_object_ref (harness_window (run));

  g_assert_true (g_action_group_has_action (G_ACTION_GROUP (window), "theme"));
  harness_close (run);
  g_assert_false (g_action_group_has_action (G_ACTION_GROUP (window), "theme"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  harness_init ();
  g_test_add_func ("/window/every-algorithm-finishes-as-a-straight-run",
                   test_every_algorithm_finishes_as_a_straight_run);
  g_test_add_func ("/window/next-button-names-the-phase", test_next_button_names_the_phase);
  g_test_add_func ("/window/clicker-keys", test_clicker_keys);
  g_test_add_func ("/window/typing-keeps-its-keys", test_typing_keeps_its_keys);
  g_test_add_func ("/window/timeline-seeks", test_timeline_seeks);
  g_test_add_func ("/window/run-until", test_run_until);
  g_test_add_func ("/window/a-slow-move-can-be-paused", test_a_slow_move_can_be_paused);
  g_test_add_func ("/window/asking-takes-two-presses", test_asking_takes_two_presses);
  g_test_add_func ("/window/stop-is-explained", test_stop_is_explained);
  g_test_add_func ("/window/a-paused-window-draws-nothing", test_a_paused_window_draws_nothing);
  g_test_add_func ("/window/messages-may-follow-each-other-at-once", test_messages_may_follow_each_other_at_once);
  g_test_add_func ("/window/any-burst-of-actions-settles", test_any_burst_of_actions_settles);
  g_test_add_func ("/window/buttons-stay-put-between-steps", test_buttons_stay_put_between_steps);
  g_test_add_func ("/window/a-closed-window-leaves-the-theme", test_closed_window_leaves_the_theme);
  return g_test_run ();
}
