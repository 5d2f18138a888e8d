/* A lesson as a web page. */
#include "teach/share/publish.h"

#include "teach/lesson-walk.h"
#include "teach/share/lesson-pdf.h"
#include "teach/share/web-stage.h"

#include <string.h>

typedef struct
{
  const Lesson *lesson;
  WebStage *stage;
} LessonWriter;

static gboolean
ends_with (const char *path, const char *ending)
{
  const char *dot = strrchr (path, '.');

  return dot != NULL && g_ascii_strcasecmp (dot, ending) == 0;
}

gboolean
publish_check_name (const char *path, gboolean may_be_pdf, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  if (ends_with (path, ".html") || ends_with (path, ".htm") || (may_be_pdf && ends_with (path, ".pdf")))
    return TRUE;
  return fail (error, CHALKNET_ERROR_USAGE,
               may_be_pdf ? _ ("%s: the name must end in .html or .pdf.")
                          : _ ("%s: a web page needs a name that ends in .html."),
               name);
}

static void
append_paragraph (GString *html, const Paragraph *paragraph)
{
  if (paragraph->kind == PARAGRAPH_QUESTION)
    html_append (html, "<p class='question'><b>%s</b>%s</p>\n", _ ("Predict"), paragraph->text);
  else if (paragraph->kind == PARAGRAPH_TASK)
    html_append (html, "<p class='task'><b>%s</b>%s</p>\n", _ ("Try it in Chalknet"), paragraph->text);
  else
    html_append (html, paragraph->kind == PARAGRAPH_MATH ? "<p class='math'>%s</p>\n" : "<p>%s</p>\n", paragraph->text);
}

static void
append_illustration (GString *html, const Illustration *picture)
{
  g_autofree char *encoded = g_base64_encode (g_bytes_get_data (picture->png, NULL), g_bytes_get_size (picture->png));

  html_append (html, "<img alt='%s' src='data:image/png;base64,%s'>\n", picture->description ?: "", encoded);
}

static void
add_page (const LessonWriter *self, size_t index)
{
  const Page *page = &self->lesson->pages[index];
  g_autoptr (GString) html = g_string_new ("<div class='text' dir='auto'>\n");

  html_append (html, "<h2><span class='number'>%zu.</span> %s</h2>\n", index + 1, page->title);
  if (index == 0 && self->lesson->summary[0] != '\0')
    html_append (html, "<p class='summary'>%s</p>\n", self->lesson->summary);
  for (guint i = 0; i < page->paragraphs->len; i++)
    append_paragraph (html, &g_array_index (page->paragraphs, Paragraph, i));
  if (page->picture != NULL)
    append_illustration (html, page->picture);
  web_stage_add_section (self->stage, g_string_append (html, "</div>")->str);
}

static gboolean
add_stop (const LessonStop *stop, gpointer data, GError **error)
{
  const LessonWriter *self = data;

  if (stop->step == 0)
    add_page (self, stop->page);
  return stop->snapshot == NULL
         || web_stage_add_stop (self->stage, stop->snapshot, stop->view, &self->lesson->pages[stop->page].focus, error);
}

static gboolean
lesson_save_web_page (const Lesson *lesson, const char *path, Progress *progress, GError **error)
{
  g_autoptr (WebPage) page = web_page_new (lesson->title);
  g_autoptr (WebStage) stage = web_stage_new (page, MAX_WEB_PAGE_BYTES, progress);

  return lesson_walk (lesson, add_stop, &(LessonWriter){ lesson, stage }, progress, error)
         && web_stage_flush (stage, error) && web_page_save (page, path, error);
}

gboolean
publish_lesson (const Lesson *lesson, const char *path, Progress *progress, GError **error)
{
  size_t n_stops = lesson_count_stops (lesson);

  if (!publish_check_name (path, TRUE, error))
    return FALSE;
  if (n_stops > MAX_PUBLISHED_STEPS)
    return fail (error, CHALKNET_ERROR_USAGE,
                 _ ("At most %1$d pages and steps can be shared, and this lecture has %2$zu. Let its pages run on in "
                    "larger steps, or divide it."),
                 MAX_PUBLISHED_STEPS, n_stops);
  return (ends_with (path, ".pdf") ? lesson_save_pdf : lesson_save_web_page) (lesson, path, progress, error);
}
