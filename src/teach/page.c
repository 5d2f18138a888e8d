#include "teach/page.h"

#define MAX_CLICKS 40
#define CLICKS_OF_A_LONG_RUN 12

const char *
paragraph_kind_name (ParagraphKind kind)
{
  static const char *const names[N_PARAGRAPH_KINDS] = {
    [PARAGRAPH_TEXT] = "p", [PARAGRAPH_MATH] = "math", [PARAGRAPH_QUESTION] = "ask", [PARAGRAPH_TASK] = "task"
  };

  return names[kind];
}

const char *
check_kind_name (CheckKind kind)
{
  return kind == CHECK_ANSWER ? "answer" : "goal";
}

static void
page_check_clear (PageCheck *self)
{
  settings_free (self->attributes);
  g_free (self->text);
}

static void
paragraph_clear (Paragraph *self)
{
  g_free (self->text);
}

static void
page_move_clear (PageMove *self)
{
  move_free (self->move);
}

static GArray *
list_new (guint item_size, gpointer clear)
{
  GArray *list = g_array_new (FALSE, FALSE, item_size);

  g_array_set_clear_func (list, (GDestroyNotify) clear);
  return list;
}

void
page_init (Page *self)
{
  *self = (Page){
    .title = g_strdup (""),
    .paragraphs = list_new (sizeof (Paragraph), paragraph_clear),
    .checks = list_new (sizeof (PageCheck), page_check_clear),
    .is_text_alone = TRUE,
    .moves = list_new (sizeof (PageMove), page_move_clear),
    .steps = list_new (sizeof (PageMove), page_move_clear),
    .focus.selection.input = EDIT_BIAS,
  };
}

void
page_clear (Page *self)
{
  g_clear_pointer (&self->title, g_free);
  g_clear_pointer (&self->paragraphs, g_array_unref);
  g_clear_pointer (&self->checks, g_array_unref);
  g_clear_pointer (&self->moves, g_array_unref);
  g_clear_pointer (&self->steps, g_array_unref);
  shared_clear (&self->picture);
  shared_clear (&self->moment);
}

void
page_init_copy (Page *self, const Page *other)
{
  page_init (self);
  page_set_title (self, other->title);
  page_set_picture (self, other->picture);
  page_set_moment (self, other->moment);
  for (guint i = 0; i < other->paragraphs->len; i++)
    {
      const Paragraph *paragraph = &g_array_index (other->paragraphs, Paragraph, i);

      page_add_paragraph (self, paragraph->kind, paragraph->text);
    }
  for (guint i = 0; i < other->checks->len; i++)
    {
      const PageCheck *check = &g_array_index (other->checks, PageCheck, i);

      page_add_check (self, check->kind, check->attributes, check->text);
    }
  for (guint i = 0; i < other->steps->len; i++)
    page_add_step (self, g_array_index (other->steps, PageMove, i).move);
}

void
page_set_title (Page *self, const char *title)
{
  g_free (self->title);
  self->title = g_strstrip (g_strdup (title));
}

void
page_set_picture (Page *self, Illustration *picture)
{
  shared_unref (self->picture);
  self->picture = shared_ref (picture);
}

void
page_add_paragraph (Page *self, ParagraphKind kind, const char *text)
{
  g_autofree char *stripped = g_strstrip (g_strdup (text));

  if (*stripped == '\0')
    return;
  g_array_append_vals (self->paragraphs, &(Paragraph){ kind, g_steal_pointer (&stripped) }, 1);
  self->asks |= kind == PARAGRAPH_QUESTION;
}

void
page_remove_paragraphs (Page *self)
{
  g_array_set_size (self->paragraphs, 0);
  self->asks = FALSE;
}

void
page_add_check (Page *self, CheckKind kind, const Settings *attributes, const char *text)
{
  PageCheck check = { kind, settings_copy (attributes), g_strdup (text) };

  /* That is a claim about the next page, which in a copy may be another. */
  if (kind == CHECK_ANSWER)
    settings_set (check.attributes, "of", NULL);
  g_array_append_val (self->checks, check);
}

void
page_set_moment (Page *self, Moment *moment)
{
  shared_unref (self->moment);
  self->moment = shared_ref (moment);
  self->is_text_alone = moment == NULL;
  if (moment != NULL)
    self->focus = moment->on_screen.focus;
}

void
page_add_step (Page *self, const Move *move)
{
  g_array_append_vals (self->steps, &(PageMove){ move_copy (move) }, 1);
}

static Move
place_reached (const Experiment *experiment)
{
  return (Move){ MOVE_SEEK, .position = experiment_cursor (experiment)->position,
                 .turn = experiment_get_turn (experiment) };
}

/* Adds the stops that lie before @last. FALSE, with none added, if there are too many. */
static gboolean
stop_at_each (Page *self, Experiment *experiment, Grain grain, Move last, const Progress *progress)
{
  Move before = self->moment->place;

  move_apply (&before, experiment, progress, NULL);
  while (self->steps->len < MAX_CLICKS)
    {
      experiment_step (experiment, grain, progress);

      Move here = place_reached (experiment);
      if (place_compare (here, last) >= 0 || place_compare (here, before) <= 0)
        return TRUE;
      page_add_step (self, &here);
      before = here;
    }
  g_array_set_size (self->steps, 0);
  return FALSE;
}

/* They lie closer at first, where a network changes most. */
static void
stop_at_some_epochs (Page *self, Experiment *experiment, guint64 first, guint64 last, const Progress *progress)
{
  const guint64 n = CLICKS_OF_A_LONG_RUN;
  guint64 epoch = first;

  for (guint64 i = 1; i < n; i++)
    {
      epoch = MAX (epoch + 1, first + (last - first) * i * i / (n * n));
      experiment_run (experiment, (Until){ UNTIL_EPOCH, (double) epoch }, progress);
      page_add_step (self, &(Move){ MOVE_SEEK, .position = experiment_cursor (experiment)->position });
    }
}

gboolean
page_run_on (Page *self, const Snapshot *later, Grain grain, Progress *progress, GError **error)
{
  static const Grain grains[] = { GRAIN_NEURON, GRAIN_PHASE, GRAIN_SAMPLE, GRAIN_EPOCH };
  Move last = place_of (later);
  g_autoptr (Experiment) experiment = experiment_new_like (later, HISTORY_KEPT);
  size_t size = 0;

  while (size + 1 < G_N_ELEMENTS (grains) && grains[size] != grain)
    size++;

  /* The moment is taken again, to have the edits and waypoints of the way ahead. */
  move_apply (&self->moment->place, experiment, progress, NULL);
  g_autoptr (Snapshot) first = experiment_snapshot (experiment, 0, progress);
  g_autoptr (Moment) moment = moment_capture (first, &self->moment->on_screen, progress, error);
  if (moment == NULL)
    return FALSE;

  page_set_moment (self, moment);
  g_array_set_size (self->steps, 0);
  while (size < G_N_ELEMENTS (grains) && !stop_at_each (self, experiment, grains[size], last, progress))
    size++;
  if (size == G_N_ELEMENTS (grains))
    stop_at_some_epochs (self, experiment, snapshot_cursor (first)->epochs, snapshot_cursor (later)->epochs, progress);
  page_add_step (self, &last);
  return progress_report (progress, 1, error);
}
