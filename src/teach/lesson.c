#include "teach/lesson.h"

#include "core/files.h"
#include "dataset/table/builtin.h"
#include "experiment/former-defaults.h"
#include "experiment/table-json.h"
#include "lesson-resources.h"
#include "teach/lesson-grammar.h"
#include "teach/lesson-run.h"

#define RESOURCE_FOLDER "/org/chalknet/Chalknet/lessons/"

static void
lesson_clear (Lesson *self)
{
  for (size_t i = 0; i < self->n_pages; i++)
    page_clear (&self->pages[i]);
  g_free (self->pages);
  g_free (self->name);
  g_free (self->folder);
  g_free (self->title);
  g_free (self->summary);
  g_clear_pointer (&self->root, element_free);
}

Lesson *
lesson_new (const char *title)
{
  Lesson *self = shared_new (Lesson, lesson_clear);

  self->name = g_strdup (title);
  self->version = DEFAULTS_VERSION;
  self->title = g_strdup (title);
  self->summary = g_strdup ("");
  return self;
}

static const char *
text_of (const Lesson *self, const Element *element)
{
  return element == NULL ? "" : self->folder == NULL ? _ (element->text) : element->text;
}

static gboolean
require (const Lesson *self, const Element *element, const char *child, GError **error)
{
  return element_find (element, child) != NULL
         || fail_on_line (error, self->name, element->line, _ ("<%s> needs a <%s>."), element->name, child);
}

static void
read_words (const Lesson *self, Page *page, const Element *element)
{
  for (ParagraphKind kind = 0; kind < N_PARAGRAPH_KINDS; kind++)
    if (g_str_equal (element->name, paragraph_kind_name (kind)))
      page_add_paragraph (page, kind, text_of (self, element));
  for (CheckKind kind = 0; kind < N_CHECK_KINDS; kind++)
    if (g_str_equal (element->name, check_kind_name (kind)))
      page_add_check (page, kind, element->attributes, kind == CHECK_GOAL ? text_of (self, element) : "");
}

static Illustration *
read_picture (const Element *element, GError **error)
{
  gsize size;
  guchar *data = g_base64_decode (element->text, &size);
  g_autoptr (GBytes) png = g_bytes_new_take (data, size);

  return illustration_new (png, settings_get (element->attributes, "description"), error);
}

/* Passes on @fault, if there is one, as that of @element. */
static gboolean
check_line (const Lesson *self, const Element *element, const GError *fault, GError **error)
{
  return fault == NULL || fail_on_line (error, self->name, element->line, "%s", fault->message);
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

static gboolean
read_move (const Lesson *self, GArray *moves, const LearnerType *type, const Element *element, GError **error)
{
  g_autoptr (GError) fault = NULL;
  PageMove added = { move_parse (element->name, element->attributes, &fault), element };

  if (added.move != NULL)
    g_array_append_val (moves, added);
  if (added.move != NULL && added.move->kind == MOVE_TO_PHASE)
    check_phase (type, added.move->phase, &fault);
  return check_line (self, element, fault, error);
}

static gboolean
is_among (const Element *element, const char *names)
{
  g_autofree char *word = g_strdup_printf (" %s ", element->name);

  return strstr (names, word) != NULL;
}

/* @type is NULL on a page of text alone. */
static gboolean
read_child (const Lesson *self, Page *page, const LearnerType *type, const Element *child, GError **error)
{
  g_autoptr (GError) fault = NULL;

  if (is_among (child, " title run moment then show picture ") && element_find (page->element, child->name) != child)
    return fail_on_line (error, self->name, child->line, _ ("A page can have only one <%s>."), child->name);
  if (type == NULL && !is_among (child, " title p math ask answer task picture "))
    return fail_on_line (error, self->name, child->line, _ ("<%s> does not belong on a page of text alone."),
                         child->name);
  if (page->run == NULL && is_among (child, " run compare "))
    return fail_on_line (error, self->name, child->line, _ ("<%s> does not go with a <moment>."), child->name);
  if (g_str_equal (child->name, "compare"))
    return lesson_check_run (self, page->run, child, error) != NULL;
  if (type != NULL && move_is_named (child->name))
    return read_move (self, page->moves, type, child, error);
  for (guint i = 0; type != NULL && g_str_equal (child->name, "then") && i < child->children->len; i++)
    if (!read_move (self, page->steps, type, child->children->pdata[i], error))
      return FALSE;
  if (g_str_equal (child->name, "show"))
    focus_parse (&page->focus, child->attributes, &fault);
  else if (g_str_equal (child->name, "picture"))
    page->picture = read_picture (child, &fault);
  else
    read_words (self, page, child);
  return check_line (self, child, fault, error);
}

static gboolean
read_moment (const Lesson *self, Page *page, const Element *element, GHashTable *tables, GError **error)
{
  const char *name = settings_get (element->attributes, "data");
  Table *table = name != NULL ? g_hash_table_lookup (tables, name) : NULL;
  g_autoptr (GError) fault = NULL;

  if (name != NULL && table == NULL)
    return fail_on_line (error, self->name, element->line, _ ("The lesson has no <data> named “%s”."), name);

  g_autoptr (Moment) moment = moment_parse (element->text, table, &fault);
  page_set_moment (page, moment);
  return check_line (self, element, fault, error);
}

/* The algorithm of the run that @page stands on. */
static const LearnerType *
read_run (const Lesson *self, Page *page, GHashTable *tables, GError **error)
{
  const Element *moment = element_find (page->element, "moment"), *run = element_find (page->element, "run");

  if (moment != NULL && !read_moment (self, page, moment, tables, error))
    return NULL;
  if (moment != NULL || run != NULL)
    {
      page->run = moment == NULL ? run : NULL;
      page->run_page = page - self->pages;
    }
  if (self->pages[page->run_page].moment != NULL)
    return self->pages[page->run_page].moment->type;
  return page->run != NULL || require (self, page->element, "run", error)
             ? lesson_check_run (self, page->run, NULL, error)
             : NULL;
}

static gboolean
read_page (Lesson *self, const Element *element, GHashTable *tables, GError **error)
{
  Page *page = &self->pages[self->n_pages++];
  const LearnerType *type = NULL;

  page_init (page);
  page_set_title (page, text_of (self, element_find (element, "title")));
  page->element = element;
  page->is_text_alone = settings_is (element->attributes, "stage", "off");
  if (page != self->pages)
    {
      page->run = page[-1].run;
      page->run_page = page[-1].run_page;
    }
  if (!page->is_text_alone && (type = read_run (self, page, tables, error)) == NULL)
    return FALSE;
  for (guint i = 0; i < element->children->len; i++)
    if (!read_child (self, page, type, element->children->pdata[i], error))
      return FALSE;
  return TRUE;
}

static gboolean
read_data (Lesson *self, const Element *element, GHashTable *tables, GError **error)
{
  const char *name = settings_get (element->attributes, "name");
  g_autoptr (GBytes) bytes = g_bytes_new_static (element->text, strlen (element->text));
  g_auto (JsonReader) reader = { .name = "<data>" };
  g_autoptr (cJSON) json = json_parse (bytes, reader.name, &reader.error);

  reader.root = json;
  if (json != NULL && !g_hash_table_insert (tables, (char *) name, table_from_json (&reader, json)))
    return fail_on_line (error, self->name, element->line, _ ("Another <data> is named “%s” too."), name);
  return check_line (self, element, reader.error, error);
}

static gboolean
read_each (Lesson *self, const char *name, gboolean (*read) (Lesson *, const Element *, GHashTable *, GError **),
           GHashTable *tables, GError **error)
{
  for (guint i = 0; i < self->root->children->len; i++)
    {
      const Element *child = self->root->children->pdata[i];

      if (g_str_equal (child->name, name) && !read (self, child, tables, error))
        return FALSE;
    }
  return TRUE;
}

Lesson *
lesson_parse (GBytes *bytes, const char *name, const char *folder, GError **error)
{
  static const char *const verbatim[] = { "moment", "data", "picture", NULL };
  g_autoptr (Lesson) self = shared_new (Lesson, lesson_clear);
  g_autoptr (GHashTable) tables = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, SHARED_UNREF);

  self->name = g_strdup (name);
  self->folder = g_strdup (folder);
  self->root = element_parse (bytes, name, verbatim, error);
  if (self->root == NULL || !lesson_check_grammar (self->root, name, error)
      || !require (self, self->root, "title", error) || !require (self, self->root, "page", error))
    return NULL;

  self->version = (size_t) settings_get_number (self->root->attributes, "version", 1);
  self->title = g_strdup (text_of (self, element_find (self->root, "title")));
  self->summary = g_strdup (text_of (self, element_find (self->root, "summary")));
  self->pages = g_new (Page, self->root->children->len);
  if (!read_each (self, "data", read_data, tables, error) || !read_each (self, "page", read_page, tables, error))
    return NULL;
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
