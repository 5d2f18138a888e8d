#include "app/present/share-actions.h"

#include "app/run/prompts.h"
#include "app/widgets/widgets.h"
#include "teach/share/publish.h"

/* The row of the dialog's list that asks for a count. */
#define FROM_THIS_STEP_ON 1

/* What is to be written. Shared (shared.h). */
typedef struct
{
  Lesson *lesson; /* NULL for the run, which the rest is about */
  View *view;
  Focus focus;
  Grain grain;
  guint64 n_steps; /* from here on; 0 for those up to here */
} ShareOrder;

/* The window owns it. */
typedef struct
{
  Stage *stage;
  LessonPlayer *player;
} Sharing;

static void
share_order_clear (ShareOrder *self)
{
  shared_unref (self->lesson);
  view_free (self->view);
}

static ShareOrder *
share_order_new (Stage *stage, Lesson *lesson)
{
  ShareOrder *order = shared_new (ShareOrder, share_order_clear);
  g_auto (OnScreen) on_screen = run_get_on_screen (stage_get_run (stage));

  order->lesson = shared_ref (lesson);
  order->view = view_copy (stage_get_view (stage));
  order->view->asks = FALSE;
  order->focus = on_screen.focus;
  order->grain = run_get_grain (stage_get_run (stage));
  return order;
}

static gboolean
write_order (Snapshot *snapshot, const char *path, gpointer data, Progress *progress, GError **error)
{
  const ShareOrder *order = data;
  StepRange range = step_range_up_to (snapshot);
  Position here = snapshot_cursor (snapshot)->position;

  if (order->lesson != NULL)
    return publish_lesson (order->lesson, path, progress, error);
  if (order->n_steps > 0)
    range =
        (StepRange){ order->grain, 1, here, step_range_find (snapshot, here, order->grain, order->n_steps, progress) };
  return publish_steps (snapshot, order->view, &order->focus, range, path, progress, error);
}

static void
path_chosen (Run *run, const char *path, gpointer order)
{
  run_write_file (run, path, write_order, shared_acquire (order), SHARED_UNREF);
}

static char *
suggest_name (Run *run, const Lesson *lesson, const char *suffix)
{
  if (lesson == NULL)
    return run_suggest_name (run, suffix);
  return g_strdelimit (g_strconcat (lesson->title[0] != '\0' ? lesson->title : _ ("Lecture"), suffix, NULL),
                       "/\\:*?\"<>|", '-');
}

/* Takes over @order. */
static void
choose_path (Run *run, ShareOrder *order, const char *title, const char *suffix)
{
  const char *const suffixes[] = { suffix + 1, NULL };
  g_autofree char *name = suggest_name (run, order->lesson, suffix);

  prompt_choose_file (run, &(FileRequest){ title, name, NULL, suffixes }, path_chosen, order, SHARED_UNREF);
}

static gpointer
dialog_part (GtkWindow *dialog, const char *name)
{
  return g_object_get_data (G_OBJECT (dialog), name);
}

static void
range_chosen (Stage *stage, GtkWidget *button)
{
  GtkWindow *dialog = GTK_WINDOW (gtk_widget_get_root (button));
  ShareOrder *order = share_order_new (stage, NULL);

  gtk_spin_button_update (dialog_part (dialog, "count"));
  if (adw_combo_row_get_selected (dialog_part (dialog, "steps")) == FROM_THIS_STEP_ON)
    order->n_steps = gtk_spin_button_get_value_as_int (dialog_part (dialog, "count"));
  gtk_window_close (dialog);
  choose_path (stage_get_run (stage), order, _ ("Share as Web Page"), ".html");
}

static void
ask_for_range (Stage *stage)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (UI_RESOURCE ("share-dialog.ui"));
  GObject *dialog = gtk_builder_get_object (builder, "dialog"), *count = gtk_builder_get_object (builder, "count");

  g_object_set_data (dialog, "steps", gtk_builder_get_object (builder, "steps"));
  g_object_set_data (dialog, "count", count);
  gtk_spin_button_set_range (GTK_SPIN_BUTTON (count), 1, MAX_PUBLISHED_STEPS);
  follow (gtk_builder_get_object (builder, "go_button"), "clicked", range_chosen, stage);
  prompt_present (stage_get_run (stage), dialog);
  gtk_widget_grab_focus (gtk_window_get_default_widget (GTK_WINDOW (dialog)));
}

/* A lecture that has no page yet is none. */
static Lesson *
open_lesson (const Sharing *self)
{
  return lesson_player_get_page (self->player) != NULL ? lesson_player_get_lesson (self->player) : NULL;
}

static void
share (GSimpleAction *action, GVariant *path, gpointer data)
{
  const Sharing *self = data;
  Run *run = stage_get_run (self->stage);

  if (path != NULL)
    run_write_file (run, g_variant_get_string (path, NULL), write_order,
                    share_order_new (self->stage, open_lesson (self)), SHARED_UNREF);
  else if (open_lesson (self) != NULL)
    choose_path (run, share_order_new (self->stage, open_lesson (self)), _ ("Share as Web Page"), ".html");
  else
    ask_for_range (self->stage);
}

static void
export_pdf (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  const Sharing *self = data;

  choose_path (stage_get_run (self->stage), share_order_new (self->stage, open_lesson (self)), _ ("Lecture as PDF"),
               ".pdf");
}

static void
offer_pdf (GSimpleAction *action, LessonPlayer *player)
{
  g_simple_action_set_enabled (action, lesson_player_get_page (player) != NULL);
}

void
share_actions_install (GtkWindow *window, Stage *stage, LessonPlayer *player)
{
  static const GActionEntry entries[] = {
    { "share", share, "s" },
    { "share-dialog", share },
    { "lecture-pdf-dialog", export_pdf },
  };
  Sharing *self = g_memdup2 (&(Sharing){ stage, player }, sizeof (Sharing));
  GAction *pdf;

  g_object_set_data_full (G_OBJECT (window), "sharing", self, g_free);
  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), self);
  pdf = g_action_map_lookup_action (G_ACTION_MAP (window), "lecture-pdf-dialog");
  follow (player, "changed", offer_pdf, pdf);
  offer_pdf (G_SIMPLE_ACTION (pdf), player);
}
