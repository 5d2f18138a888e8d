/* No page of a built-in lesson shows the answer beside its question. The page after it gives the answer. */
#include "../render/scene-checks.h"
#include "teach/lesson-walk.h"

#include <string.h>

/* Whole numbers of one digit are everywhere. */
#define TELLING_NUMBER "[0-9]+\\.[0-9]+|[0-9]{2,}"

static char *
join_paragraphs (const Page *page)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < page->paragraphs->len; i++)
    g_string_append_printf (text, "%s ", g_array_index (page->paragraphs, Paragraph, i).text);
  return g_string_free (text, FALSE);
}

/* The numbers of the answer's first sentence that the question does not give. */
static GPtrArray *
list_answers (const Page *question, const Page *answer)
{
  g_autofree char *given = join_paragraphs (question), *told = join_paragraphs (answer);
  g_auto (GStrv) sentences = g_strsplit (told, ". ", 2);
  g_autoptr (GRegex) number = g_regex_new (TELLING_NUMBER, 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  GPtrArray *answers = g_ptr_array_new_with_free_func (g_free);

  for (g_regex_match (number, sentences[0], 0, &match); g_match_info_matches (match); g_match_info_next (match, NULL))
    {
      g_autofree char *found = g_match_info_fetch (match, 0);

      if (strstr (given, found) == NULL)
        g_ptr_array_add (answers, g_steal_pointer (&found));
    }
  return answers;
}

/* An answer may happen to equal one of the first weights. */
static gboolean
is_first_weight (const Snapshot *snapshot, const char *number)
{
  g_autoptr (GArray) weights = network_list_weights (snapshot->now->network);

  for (guint i = 0; weights != NULL && snapshot_cursor (snapshot)->position == 0 && i < weights->len; i++)
    if (g_array_index (weights, double, i) == g_ascii_strtod (number, NULL))
      return TRUE;
  return FALSE;
}

static gboolean
check_stop (const LessonStop *stop, gpointer data, GError **error)
{
  const Lesson *lesson = data;
  const Page *page = &lesson->pages[stop->page];
  g_autoptr (GPtrArray) answers = NULL;

  if (!page->asks || stop->snapshot == NULL)
    return TRUE;
  answers = list_answers (page, page + 1);
  for (Panel panel = 0; panel < N_PANELS; panel++)
    {
      g_autoptr (Scene) scene = NULL;

      /* A plot's ticks are no answers. */
      if (panel == PANEL_PLOT || panel == PANEL_ERROR)
        continue;
      scene = scene_build (panel, stop->snapshot, stop->view, 1200, 600, NULL);
      for (guint i = 0; i < answers->len; i++)
        if (scene_has_text (scene, answers->pdata[i]) && !is_first_weight (stop->snapshot, answers->pdata[i]))
          g_test_fail_printf ("Page %zu shows its answer, %s, in the %s panel", stop->page + 1,
                              (char *) answers->pdata[i], panel_name (panel));
    }
  return TRUE;
}

static void
test_answers_wait (gconstpointer name)
{
  g_autofree char *source = g_strconcat ("builtin:", name, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (Lesson) lesson = lesson_load (source, &error);

  g_assert_no_error (error);
  g_assert_false (lesson->pages[lesson->n_pages - 1].asks);
  lesson_walk (lesson, check_stop, lesson, NULL, &error);
  g_assert_no_error (error);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_auto (GStrv) names = lesson_list_builtin ();
  for (size_t i = 0; names[i] != NULL; i++)
    {
      g_autofree char *name = g_strconcat ("/lesson-questions/answer-waits-for-the-next-page/", names[i], NULL);

      g_test_add_data_func (name, names[i], test_answers_wait);
    }
  return g_test_run ();
}
