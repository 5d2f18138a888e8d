/* Feeds the lesson reader. A lecture that it accepts must open its runs, and be saved as one that it accepts again. */
#include "target.h"
#include "teach/lecture.h"

#define REBUILD_MICROSECONDS 5000

static void
open_pages (const Lesson *lesson)
{
  for (const Page *page = lesson->pages; page < lesson->pages + lesson->n_pages; page++)
    {
      g_autoptr (Experiment) experiment = page->moment != NULL ? moment_open (page->moment, NULL, NULL) : NULL;

      g_assert_true ((experiment == NULL) == (page->moment == NULL));
      if (experiment != NULL)
        experiment_rebuild (experiment, REBUILD_MICROSECONDS, NULL);
    }
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);
  g_autoptr (GError) error = NULL;
  g_autoptr (Lesson) lesson = lesson_parse (bytes, "fuzz", "/nowhere", &error);

  g_assert_true ((lesson == NULL) != (error == NULL));
  if (lesson == NULL)
    {
      g_assert_true (g_str_has_prefix (error->message, "fuzz, line "));
      return 0;
    }
  open_pages (lesson);
  if (!lesson_is_lecture (lesson))
    return 0;

  g_autoptr (GBytes) saved = g_string_free_to_bytes (lecture_print (lesson, NULL, NULL));
  g_autoptr (Lesson) again = lesson_parse (saved, "saved", "/nowhere", &error);
  g_assert_no_error (error);
  g_assert_cmpuint (again->n_pages, ==, lesson->n_pages);
  return 0;
}
