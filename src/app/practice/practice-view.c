#include "app/practice/practice-view.h"

#include "app/practice/practice-board.h"
#include "app/practice/practice-list.h"
#include "app/run/prompts.h"
#include "app/widgets/widgets.h"
#include "teach/exercise/practice-picture.h"

struct _PracticeView
{
  AdwBin parent_instance;

  Stage *stage;
  Practice *practice;
  guint n_changes; /* of `practice`, by which a problem that comes too late is known */

  GtkLabel *title, *task, *count, *headline, *detail;
  GtkBox *steps, *segments, *questions, *options;
  GtkWidget *own_footer, *remark, *strip, *hint, *show;
  GtkCheckButton *follows_run;
  GtkButton *proceed;
  AdwBin *footer;
  PracticeBoard *board;
  GtkDrawingArea *formula;
};

G_DEFINE_FINAL_TYPE (PracticeView, practice_view, ADW_TYPE_BIN)

static guint answered_signal;

/* The stage is hidden, and so does not follow the window's size. */
static View *
make_view (PracticeView *self)
{
  GtkWidget *window = GTK_WIDGET (stage_get_window (self->stage));
  View *view = view_new ();

  view->theme = stage_get_view (self->stage)->theme;
  view->text_scale = view_text_scale (gtk_widget_get_width (window), gtk_widget_get_height (window), FALSE);
  return view;
}

static Scene *
build_formula (PracticeView *self, int width, int height)
{
  g_autoptr (View) view = make_view (self);

  return practice_formula_build (self->practice, view, width, height);
}

static void
draw_formula (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  PracticeView *self = data;
  g_autoptr (Scene) scene = self->practice != NULL ? build_formula (self, width, height) : NULL;

  if (scene != NULL)
    scene_draw (scene, cr);
}

static void
show_pictures (PracticeView *self)
{
  if (self->practice == NULL)
    return;

  g_autoptr (Scene) formula = build_formula (self, 1000, 100);
  g_autoptr (View) view = make_view (self);

  practice_board_show (self->board, self->practice, view);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->formula), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  scene_description (formula), -1);
  gtk_widget_queue_draw (GTK_WIDGET (self->formula));
}

static gboolean
show_resized (gpointer self)
{
  if (gtk_widget_get_mapped (self))
    show_pictures (self);
  return G_SOURCE_REMOVE;
}

/* Sizes cannot be asked for while they are being given. */
static void
resized (PracticeView *self)
{
  g_idle_add_full (G_PRIORITY_HIGH_IDLE, show_resized, g_object_ref (self), g_object_unref);
}

static const char *
name_next_move (const Practice *practice)
{
  if (!practice_is_asking (practice))
    return practice_find_next (practice) < 0 ? _ ("Another Problem") : _ ("Continue");
  if (practice->standings[practice->current] == STANDING_MISSED)
    return _ ("Try Again");
  if (practice_question (practice)->takes_several && practice_chosen (practice, practice->current) == 0)
    return _ ("None of Them");
  return practice->is_homework ? _ ("Continue") : _ ("Check");
}

static void
show_strip (PracticeView *self)
{
  const Practice *practice = self->practice;
  gboolean offers_help = !practice->is_homework && practice_is_asking (practice);
  g_autofree char *headline = NULL, *detail = NULL;

  practice_describe (practice, &headline, &detail);
  gtk_label_set_text (self->headline, headline);
  gtk_label_set_text (self->detail, detail);
  widget_set_css_class (self->strip, "converged", practice->standings[practice->current] == STANDING_RIGHT);
  widget_set_css_class (self->strip, "problem",
                        practice->verdict.kind == VERDICT_WRONG || practice->verdict.kind == VERDICT_UNREADABLE);
  gtk_button_set_label (self->proceed, name_next_move (practice));
  widget_set_accessible_name (GTK_WIDGET (self->proceed), name_next_move (practice));
  gtk_widget_set_visible (self->hint, offers_help);
  gtk_widget_set_visible (self->show, offers_help);
}

static void
take_focus (PracticeView *self)
{
  GtkWidget *options = GTK_WIDGET (self->options);

  if (!practice_board_take_focus (self->board) && gtk_widget_get_focus_child (options) == NULL)
    gtk_widget_grab_focus (gtk_widget_get_first_child (options) ?: GTK_WIDGET (self->proceed));
}

static void
refresh (PracticeView *self)
{
  const Practice *practice = self->practice;
  g_autofree char *count = practice_list_progress (self->segments, practice);

  gtk_label_set_text (self->task, problem_step (practice->problem, practice_question (practice)->step)->task);
  gtk_label_set_text (self->count, count);
  practice_list_steps (self->steps, practice);
  practice_list_questions (self->questions, practice);
  practice_list_options (self->options, practice);
  show_strip (self);
  show_pictures (self);
  take_focus (self);
}

static void
typed (PracticeView *self)
{
  show_strip (self);
  g_signal_emit (self, answered_signal, 0);
}

void
practice_view_show (PracticeView *self, Practice *practice, GtkWidget *footer)
{
  shared_ref (practice);
  shared_unref (self->practice);
  self->practice = practice;
  self->n_changes++;
  adw_bin_set_child (self->footer, footer);
  if (practice == NULL)
    {
      gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
      return;
    }
  gtk_label_set_text (self->title, practice->is_homework ? _ ("Homework") : _ ("Practice"));
  gtk_widget_set_visible (self->own_footer, !practice->is_homework);
  if (footer != NULL)
    widget_name_controls (footer);
  refresh (self);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
}

Practice *
practice_view_get_practice (PracticeView *self)
{
  return self->practice;
}

typedef struct
{
  PracticeView *view;
  guint n_changes;
  size_t variant;
  gboolean follows_run, differs;
  Problem *problem;
} ProblemRequest;

static void
request_free (gpointer data)
{
  shared_unref (((ProblemRequest *) data)->problem);
  g_free (data);
}

static gboolean
make_problem (Snapshot *snapshot, gpointer data, Progress *progress, GError **error)
{
  ProblemRequest *request = data;

  if (snapshot == NULL)
    return fail (error, CHALKNET_ERROR_USAGE, _ ("Open some data first."));
  request->problem = problem_make_for_run (snapshot, request->follows_run, request->variant, &request->differs, error);
  return request->problem != NULL;
}

static void
problem_made (Run *run, gpointer data, const GError *error)
{
  const ProblemRequest *request = data;
  PracticeView *self = request->view;

  if (request->n_changes != self->n_changes)
    return;

  g_autoptr (Practice) practice = error == NULL ? practice_new (request->problem, FALSE) : NULL;
  gtk_widget_set_visible (self->remark, request->differs);
  practice_view_show (self, practice, NULL);
  if (error != NULL)
    prompt_show_error (run, error);
}

static void
request_problem (PracticeView *self, size_t variant)
{
  ProblemRequest request = { self, ++self->n_changes, variant, gtk_check_button_get_active (self->follows_run) };

  job_start (stage_get_run (self->stage), NULL, make_problem, problem_made, g_memdup2 (&request, sizeof request),
             request_free);
}

static gboolean
is_practising (PracticeView *self)
{
  return self->practice != NULL && !self->practice->is_homework;
}

static void
start_afresh (PracticeView *self)
{
  if (is_practising (self) && gtk_widget_get_visible (GTK_WIDGET (self)))
    request_problem (self, 1);
  else if (is_practising (self))
    practice_view_show (self, NULL, NULL);
}

static void
start (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  PracticeView *self = data;

  run_pause (stage_get_run (self->stage));
  if (is_practising (self))
    gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  else
    request_problem (self, 1);
}

static void
another (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (is_practising (self))
    request_problem (self, g_random_int_range (2, G_MAXINT32));
}

static void
close_view (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  practice_view_show (self, NULL, NULL);
}

static void
check (Practice *practice, GVariant *unused)
{
  practice_submit (practice);
}

static void
answer (Practice *practice, GVariant *text)
{
  practice_draft (practice, practice->current, g_variant_get_string (text, NULL));
  practice_submit (practice);
}

static void
choose (Practice *practice, GVariant *option)
{
  practice_choose (practice, g_variant_get_uint32 (option));
}

static void
open_question (Practice *practice, GVariant *question)
{
  practice_open (practice, g_variant_get_uint32 (question));
}

static void
hint (Practice *practice, GVariant *unused)
{
  practice_hint (practice);
}

static void
show_answer (Practice *practice, GVariant *unused)
{
  practice_show_answer (practice);
}

static void
proceed (Practice *practice, GVariant *unused)
{
  if (!practice_is_asking (practice))
    practice_open (practice, practice_find_next (practice));
  else if (practice->standings[practice->current] != STANDING_MISSED)
    practice_submit (practice);
  else
    {
      practice_draft (practice, practice->current, NULL);
      practice_open (practice, practice->current);
    }
}

static const struct
{
  const char *name, *parameter;
  void (*make) (Practice *practice, GVariant *parameter);
} moves[] = {
  { "practice-check", NULL, check },       { "practice-answer", "s", answer }, { "practice-choose", "u", choose },
  { "practice-open", "u", open_question }, { "practice-hint", NULL, hint },    { "practice-show", NULL, show_answer },
  { "practice-continue", NULL, proceed },
};

static void
make_move (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  PracticeView *self = data;
  size_t i = 0;

  if (self->practice == NULL)
    return;
  while (!g_str_equal (moves[i].name, g_action_get_name (G_ACTION (action))))
    i++;
  if (moves[i].make == proceed && practice_find_next (self->practice) < 0)
    another (action, NULL, self);
  moves[i].make (self->practice, parameter);
  refresh (self);
  g_signal_emit (self, answered_signal, 0);
}

void
practice_view_bind (PracticeView *self, Stage *stage)
{
  static const GActionEntry entries[] = {
    { "practice", start },
    { "practice-another", another },
    { "practice-close", close_view },
  };
  GActionMap *window = G_ACTION_MAP (stage_get_window (stage));

  self->stage = stage;
  g_action_map_add_action_entries (window, entries, G_N_ELEMENTS (entries), self);
  for (size_t i = 0; i < G_N_ELEMENTS (moves); i++)
    g_action_map_add_action_entries (window, &(GActionEntry){ moves[i].name, make_move, moves[i].parameter }, 1, self);
  follow (stage, "view-changed", show_pictures, self);
  follow (stage_get_run (stage), "setup-changed", start_afresh, self);
}

static void
practice_view_finalize (GObject *object)
{
  shared_unref (CHALKNET_PRACTICE_VIEW (object)->practice);
  G_OBJECT_CLASS (practice_view_parent_class)->finalize (object);
}

static void
practice_view_class_init (PracticeViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = practice_view_finalize;
  answered_signal =
      g_signal_new ("answered", G_TYPE_FROM_CLASS (class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_type_ensure (CHALKNET_TYPE_PRACTICE_BOARD);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("practice-view.ui"));
  gtk_widget_class_bind_template_child (widget_class, PracticeView, title);
  gtk_widget_class_bind_template_child (widget_class, PracticeView, task);
  gtk_widget_class_bind_template_child (widget_class, PracticeView, count);
  gtk_widget_class_bind_template_child (widget_class, PracticeView, headline);
  gtk_widget_class_bind_template_child (widget_class, PracticeView, detail);
  gtk_widget_class_bind_template_child (widget_class, PracticeView, steps);
  gtk_widget_class_bind_template_child (widget_class, PracticeView, segments);
  gtk_widget_class_bind_template_child (widget_class, PracticeView, questions);
  gtk_widget_class_bind_template_child (widget_class, PracticeView, options);
  gtk_widget_class_bind_template_child (widget_class, PracticeView, own_footer);
  gtk_widget_class_bind_template_child (widget_class, PracticeView, remark);
  gtk_widget_class_bind_template_child (widget_class, PracticeView, strip);
  gtk_widget_class_bind_template_child (widget_class, PracticeView, hint);
  gtk_widget_class_bind_template_child (widget_class, PracticeView, show);
  gtk_widget_class_bind_template_child (widget_class, PracticeView, follows_run);
  gtk_widget_class_bind_template_child (widget_class, PracticeView, proceed);
  gtk_widget_class_bind_template_child (widget_class, PracticeView, footer);
  gtk_widget_class_bind_template_child (widget_class, PracticeView, board);
  gtk_widget_class_bind_template_child (widget_class, PracticeView, formula);
}

static void
practice_view_init (PracticeView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drawing_area_set_draw_func (self->formula, draw_formula, self, NULL);
  widget_set_accessible_name (GTK_WIDGET (self->formula), _ ("Formula"));
  follow (self->formula, "resize", resized, self);
  g_signal_connect_after (self, "map", G_CALLBACK (take_focus), NULL);
  follow (self->board, "typed", typed, self);
  follow (self->follows_run, "toggled", start_afresh, self);
}
