#include "teach/lesson.h"

#include "core/files.h"
#include "dataset/table/builtin.h"
#include "lesson-resources.h"
#include "teach/lesson-grammar.h"
#include "teach/lesson-run.h"

#define RESOURCE_FOLDER "/org/chalknet/Chalknet/lessons/"
#define MAX_LESSON_BYTES (4 << 20)

static void
lesson_clear (Lesson *self)
{
  for (size_t i = 0; i < self->n_pages; i++)
    {
      g_array_unref (self->pages[i].paragraphs);
      g_array_unref (self->pages[i].moves);
    }
  g_free (self->pages);
  g_free (self->name);
  g_free (self->folder);
  g_clear_pointer (&self->root, element_free);
}

static const Element *
find_child (const Element *element, const char *name)
{
  for (guint i = 0; i < element->children->len; i++)
    if (g_str_equal (((const Element *) element->children->pdata[i])->name, name))
      return element->children->pdata[i];
  return NULL;
}

static const char *
text_of (const Lesson *self, const Element *element)
{
  return element == NULL ? "" : self->folder == NULL ? _ (element->text) : element->text;
}

static gboolean
require (const Lesson *self, const Element *element, const char *child, GError **error)
{
  return find_child (element, child) != NULL
         || fail_on_line (error, self->name, element->line, _ ("<%s> needs a <%s>."), element->name, child);
}

static void
read_paragraph (const Lesson *self, Page *page, const Element *element)
{
  static const char *const names[] = {
    [PARAGRAPH_TEXT] = "p", [PARAGRAPH_MATH] = "math", [PARAGRAPH_QUESTION] = "ask", [PARAGRAPH_TASK] = "task"
  };

  for (ParagraphKind kind = 0; kind < G_N_ELEMENTS (names); kind++)
    if (g_str_equal (element->name, names[kind]))
      {
        Paragraph paragraph = { kind, text_of (self, element) };

        g_array_append_val (page->paragraphs, paragraph);
        page->asks |= kind == PARAGRAPH_QUESTION;
      }
}

static gboolean
check_phase (const LearnerType *type, const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (size_t i = 0; i < type->n_phases; i++)
    if (g_str_equal (name, type->phases[i].name))
      return TRUE;
    else
      g_string_append_printf (names, i > 0 ? ", %s" : "%s", type->phases[i].name);
  return fail (error, CHALKNET_ERROR_DATA, _ ("%s has no phase “%s”. Its phases are: %s."), _ (type->label), name,
               names->str);
}

static void
page_move_clear (PageMove *self)
{
  move_free (self->move);
}

static gboolean
read_move (Page *page, const LearnerType *type, const Element *element, GError **error)
{
  PageMove added = { move_parse (element->name, element->attributes, error), element };

  if (added.move == NULL)
    return FALSE;
  g_array_append_val (page->moves, added);
  return added.move->kind != MOVE_TO_PHASE || check_phase (type, added.move->phase, error);
}

static gboolean
read_child (const Lesson *self, Page *page, const LearnerType *type, const Element *child, GError **error)
{
  gboolean is_single = g_strv_contains ((const char *[]){ "title", "run", "show", NULL }, child->name);
  g_autoptr (GError) fault = NULL;

  if (is_single && find_child (page->element, child->name) != child)
    return fail_on_line (error, self->name, child->line, _ ("A page can have only one <%s>."), child->name);
  if (g_str_equal (child->name, "compare"))
    return lesson_check_run (self, page->run, child, error) != NULL;
  if (g_str_equal (child->name, "show"))
    focus_parse (&page->focus, child->attributes, &fault);
  else if (move_is_named (child->name))
    read_move (page, type, child, &fault);
  else
    read_paragraph (self, page, child);
  return fault == NULL || fail_on_line (error, self->name, child->line, "%s", fault->message);
}

static gboolean
read_page (Lesson *self, const Element *element, GError **error)
{
  Page *page = &self->pages[self->n_pages];
  const LearnerType *type;

  *page = (Page){
    .title = text_of (self, find_child (element, "title")),
    .paragraphs = g_array_new (FALSE, FALSE, sizeof (Paragraph)),
    .moves = g_array_new (FALSE, FALSE, sizeof (PageMove)),
    .focus.selection.input = EDIT_BIAS,
    .element = element,
    .run = find_child (element, "run"),
    .run_page = self->n_pages++,
  };
  g_array_set_clear_func (page->moves, (GDestroyNotify) page_move_clear);
  if (!require (self, element, "title", error) || (page == self->pages && !require (self, element, "run", error)))
    return FALSE;
  if (page->run == NULL)
    {
      page->run = page[-1].run;
      page->run_page = page[-1].run_page;
    }

  type = lesson_check_run (self, page->run, NULL, error);
  for (guint i = 0; i < element->children->len && type != NULL; i++)
    if (!read_child (self, page, type, element->children->pdata[i], error))
      return FALSE;
  return type != NULL;
}

Lesson *
lesson_parse (GBytes *bytes, const char *name, const char *folder, GError **error)
{
  g_autoptr (Lesson) self = shared_new (Lesson, lesson_clear);

  self->name = g_strdup (name);
  self->folder = g_strdup (folder);
  self->root = element_parse (bytes, name, error);
  if (self->root == NULL || !lesson_check_grammar (self->root, name, error)
      || !require (self, self->root, "title", error) || !require (self, self->root, "page", error))
    return NULL;

  self->version = (size_t) settings_get_number (self->root->attributes, "version", 1);
  self->title = text_of (self, find_child (self->root, "title"));
  self->summary = text_of (self, find_child (self->root, "summary"));
  self->pages = g_new (Page, self->root->children->len);
  for (guint i = 0; i < self->root->children->len; i++)
    {
      const Element *child = self->root->children->pdata[i];

      if (g_str_equal (child->name, "page") && !read_page (self, child, error))
        return NULL;
    }
  return g_steal_pointer (&self);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

GStrv
lesson_list_builtin (void)
{
  GStrv names = g_resource_enumerate_children (lessons_get_resource (), RESOURCE_FOLDER, 0, NULL);

  for (size_t i = 0; names[i] != NULL; i++)
    names[i][strlen (names[i]) - strlen (LESSON_SUFFIX)] = '\0';
  qsort (names, g_strv_length (names), sizeof (char *), compare_names);
  return names;
}

static Lesson *
load_builtin (const char *name, GError **error)
{
  g_autofree char *path = g_strconcat (RESOURCE_FOLDER, name, LESSON_SUFFIX, NULL);
  g_autoptr (GBytes) bytes = g_resource_lookup_data (lessons_get_resource (), path, 0, NULL);

  if (bytes != NULL)
    return lesson_parse (bytes, name, NULL, error);
  fail (error, CHALKNET_ERROR_FILE, _ ("There is no built-in lesson “%s”."), name);
  return NULL;
}

Lesson *
lesson_load (const char *source, GError **error)
{
  if (g_str_has_prefix (source, BUILTIN_PREFIX))
    return load_builtin (source + strlen (BUILTIN_PREFIX), error);

  g_autoptr (GBytes) bytes = file_read (source, MAX_LESSON_BYTES, error);
  g_autofree char *path = g_canonicalize_filename (source, NULL);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *name = g_filename_display_basename (path);

  return bytes != NULL ? lesson_parse (bytes, name, folder, error) : NULL;
}
