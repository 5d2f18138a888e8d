#include "teach/lesson-grammar.h"

#include "teach/lesson.h"

#define ATTRIBUTES(...) ((const Parameter *const[]){ __VA_ARGS__, NULL })
#define CHOICES(...) ((const ParameterChoice[]){ __VA_ARGS__, { 0 } })
#define ATTRIBUTE(key, ...) (&(const Parameter){ .name = key, .label = key, __VA_ARGS__ })
#define TEXT(key) ATTRIBUTE (key, .type = PARAMETER_TEXT)
#define NUMBER(key) ATTRIBUTE (key, .type = PARAMETER_NUMBER, .minimum = -1e100, .maximum = 1e100)
#define COUNT(key) ATTRIBUTE (key, .type = PARAMETER_INTEGER, .minimum = 1, .maximum = 1e6)
#define CHOICE(key, ...) ATTRIBUTE (key, .type = PARAMETER_CHOICE, .choices = CHOICES (__VA_ARGS__))
#define SIZE CHOICE ("size", { "phase" }, { "sample" }, { "epoch" })
#define INPUT                                                                                                          \
  ATTRIBUTE ("input", .type = PARAMETER_INTEGER, .minimum = 1, .maximum = 1e6, .choices = CHOICES ({ "bias" }))

typedef struct
{
  const char *name;
  const char *children; /* names, each between spaces */
  gboolean has_text;
  ParameterList attributes;
  const char *forms; /* the sets of attributes that make sense, with | between; NULL if any does */
  gboolean takes_options;
} Rule;

static const Rule rules[] = {
  { "lesson", " title summary page ", FALSE, ATTRIBUTES (COUNT ("version")), "version" },
  { "page", " title run go step edit show compare p math ask task claim " },
  { "run", " layer ", .takes_options = TRUE },
  { "compare", " claim ", .takes_options = TRUE },
  { "go", "", FALSE, ATTRIBUTES (CHOICE ("to", { "start" }, { "end" }, { "mistake" }), COUNT ("epoch"), TEXT ("phase")),
    "to|epoch|phase" },
  { "step", "", FALSE, ATTRIBUTES (SIZE, COUNT ("count")) },
  { "edit", "", FALSE,
    ATTRIBUTES (COUNT ("layer"), COUNT ("unit"), INPUT, COUNT ("cue"), NUMBER ("value"), NUMBER ("rate")),
    "layer unit input value|cue value|rate" },
  { "show", "", FALSE,
    ATTRIBUTES (CHOICE ("part", { "network" }, { "plot" }, { "error" }, { "pseudocode" }, { "formula" },
                        { "transport" }, { "timeline" }, { "algorithms" }, { "setup" }),
                COUNT ("layer"), COUNT ("unit"), INPUT, COUNT ("output"), SIZE, TEXT ("plot"), TEXT ("curve"),
                CHOICE ("log", { "on" }, { "off" }), CHOICE ("table", { "trace" }, { "compare" })) },
  { "claim", "", FALSE, ATTRIBUTES (TEXT ("of"), TEXT ("is"), TEXT ("has"), NUMBER ("above"), NUMBER ("below")),
    "of is|of has|of above|of below|of above below" },
  { "title", "", TRUE },
  { "summary", "", TRUE },
  { "layer", "", TRUE },
  { "p", "", TRUE },
  { "math", "", TRUE },
  { "ask", "", TRUE },
  { "task", "", TRUE },
};

static const Rule *
rule_for (const char *name)
{
  const Rule *rule = rules;

  while (!g_str_equal (rule->name, name))
    rule++;
  return rule;
}

static gboolean
has_form (const Settings *attributes, const char *form)
{
  g_auto (GStrv) names = g_strsplit (form, " ", -1);

  for (size_t i = 0; names[i] != NULL; i++)
    if (settings_get (attributes, names[i]) == NULL)
      return FALSE;
  return g_strv_length (names) == settings_count (attributes);
}

static gboolean
check_form (const Element *element, const Rule *rule, const char *file_name, GError **error)
{
  g_auto (GStrv) forms = g_strsplit (rule->forms, "|", -1);
  g_autofree char *list = g_strjoinv ("; ", forms);

  for (size_t i = 0; forms[i] != NULL; i++)
    if (has_form (element->attributes, forms[i]))
      return TRUE;
  return fail_on_line (error, file_name, element->line, _ ("<%s> needs one of these sets of attributes: %s."),
                       element->name, list);
}

static gboolean
check_attributes (const Element *element, const Rule *rule, const char *file_name, GError **error)
{
  for (size_t i = 0; i < settings_count (element->attributes); i++)
    {
      const char *name = settings_name_at (element->attributes, i);
      const Parameter *attribute = rule->attributes != NULL ? parameter_find (rule->attributes, name) : NULL;
      const char *value = settings_get (element->attributes, name);

      if (attribute == NULL)
        return fail_on_line (error, file_name, element->line, _ ("<%s> has no attribute “%s”."), element->name, name);
      if (!parameter_check (attribute, value, NULL))
        {
          g_autofree char *range = parameter_describe_range (attribute);

          /* Translators: an attribute, its value, and a phrase such as "a whole number from 1 to 100". */
          return fail_on_line (error, file_name, element->line, _ ("%s=\"%s\" should be %s."), name, value, range);
        }
    }
  return rule->forms == NULL || check_form (element, rule, file_name, error);
}

static gboolean
check_element (const Element *element, const char *file_name, GError **error)
{
  const Rule *rule = rule_for (element->name);

  if (!rule->takes_options && !check_attributes (element, rule, file_name, error))
    return FALSE;
  for (guint i = 0; i < element->children->len; i++)
    {
      const Element *child = element->children->pdata[i];
      g_autofree char *word = g_strdup_printf (" %s ", child->name);

      if (strstr (rule->children, word) == NULL)
        return fail_on_line (error, file_name, child->line, _ ("<%s> does not belong in <%s>."), child->name,
                             element->name);
      if (!check_element (child, file_name, error))
        return FALSE;
    }
  if (rule->has_text == (element->text[0] == '\0'))
    return fail_on_line (error, file_name, element->line,
                         rule->has_text ? _ ("<%s> is empty.") : _ ("<%s> has loose text. Put it in a <p> of a page."),
                         element->name);
  return TRUE;
}

gboolean
lesson_check_grammar (const Element *root, const char *file_name, GError **error)
{
  if (!g_str_equal (root->name, "lesson") || settings_get (root->attributes, "version") == NULL)
    return fail_on_line (error, file_name, root->line, _ ("A lesson begins with <lesson version=\"1\">."));
  if (settings_get_number (root->attributes, "version", 0) > LESSON_VERSION)
    return fail_on_line (error, file_name, root->line, _ ("This lesson needs a newer version of Chalknet."));
  return check_element (root, file_name, error);
}
