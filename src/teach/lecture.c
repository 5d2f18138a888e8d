#include "teach/lecture.h"

#include "teach/lesson-run.h"

static void
number_pages (Lesson *self)
{
  for (size_t i = 0; i < self->n_pages; i++)
    self->pages[i].run_page = i;
}

Page *
lecture_insert (Lesson *self, size_t index, const Page *page)
{
  Page copy;

  page_init_copy (&copy, page);
  self->pages = g_renew (Page, self->pages, self->n_pages + 1);
  self->pages[self->n_pages] = copy;
  self->pages[self->n_pages].run_page = self->n_pages;
  self->n_pages++;
  lecture_move (self, self->n_pages - 1, index);
  return &self->pages[index];
}

void
lecture_remove (Lesson *self, size_t index)
{
  lecture_move (self, index, self->n_pages - 1);
  page_clear (&self->pages[--self->n_pages]);
}

void
lecture_move (Lesson *self, size_t from, size_t to)
{
  Page moved = self->pages[from];

  if (from == to)
    return;
  if (from < to)
    memmove (&self->pages[from], &self->pages[from + 1], (to - from) * sizeof (Page));
  else
    memmove (&self->pages[to + 1], &self->pages[to], (from - to) * sizeof (Page));
  self->pages[to] = moved;
  number_pages (self);
}

Lesson *
lecture_copy (const Lesson *self)
{
  Lesson *copy = lesson_new (self->title);

  for (size_t i = 0; i < self->n_pages; i++)
    lecture_insert (copy, i, &self->pages[i]);
  return copy;
}

/* Whether a copy of it lacks nothing. */
static gboolean
stands_alone (const Page *page)
{
  static const char *const copied[] = { "title", "p",       "math",   "ask",  "task", "answer",
                                        "goal",  "picture", "moment", "then", NULL };

  for (guint i = 0; page->element != NULL && i < page->element->children->len; i++)
    {
      const Element *child = page->element->children->pdata[i];
      gboolean claims = g_str_equal (child->name, "answer") && settings_get (child->attributes, "of") != NULL;

      if (claims || !g_strv_contains (copied, child->name))
        return FALSE;
    }
  return page->is_text_alone || page->moment != NULL;
}

gboolean
lesson_is_lecture (const Lesson *self)
{
  for (size_t i = 0; i < self->n_pages; i++)
    if (!stands_alone (&self->pages[i]))
      return FALSE;
  return self->summary[0] == '\0';
}

static Moment *
capture_page (const Lesson *lesson, size_t index, Progress *progress, GError **error)
{
  g_autoptr (Experiment) experiment = lesson_play (lesson, index, progress, error);
  g_auto (OnScreen) on_screen = { lesson->pages[index].focus };

  if (experiment == NULL || (on_screen.pinned = lesson_play_pins (lesson, index, progress, error)) == NULL)
    return NULL;

  g_autoptr (Snapshot) snapshot = experiment_snapshot (experiment, 0, progress);
  return moment_capture (snapshot, &on_screen, progress, error);
}

Lesson *
lecture_from_lesson (const Lesson *lesson, Progress *progress, GError **error)
{
  g_autoptr (Lesson) self = lecture_copy (lesson);

  /* On the first page, where it is shown anyway, the summary can be edited. */
  if (lesson->summary[0] != '\0')
    g_array_prepend_vals (self->pages[0].paragraphs, &(Paragraph){ PARAGRAPH_TEXT, g_strdup (lesson->summary) }, 1);
  for (size_t i = 0; i < lesson->n_pages; i++)
    if (!lesson->pages[i].is_text_alone && !stands_alone (&lesson->pages[i]))
      {
        g_autoptr (Moment) moment = capture_page (lesson, i, progress, error);

        if (moment == NULL)
          return NULL;
        page_set_moment (&self->pages[i], moment);
      }
  return g_steal_pointer (&self);
}
