#include "teach/lesson-grammar.h"

#include "experiment/attributes.h"
#include "experiment/former-defaults.h"

#include <glib/gi18n.h>

typedef struct
{
  Syntax syntax;
  const char *children; /* names, each between spaces */
  gboolean has_text;
  gboolean is_read_later; /* its attributes are options, a Move or a Focus, which have their own checks */
} Rule;

#define CLAIM_SYNTAX                                                                                                   \
  ATTRIBUTES (ATTRIBUTE_TEXT ("of"), ATTRIBUTE_TEXT ("is"), ATTRIBUTE_TEXT ("has"), ATTRIBUTE_NUMBER ("above"),        \
              ATTRIBUTE_NUMBER ("below")),                                                                             \
      "of is|of has|of above|of below|of above below"

static const Rule rules[] = {
  { { "lesson", ATTRIBUTES (ATTRIBUTE_COUNT ("version")), "version" }, " title summary page data " },
  { { "page", ATTRIBUTES (ATTRIBUTE_CHOICE ("stage", { "on" }, { "off" })) },
    " title run moment go step back edit undo redo then show compare p math ask task picture claim answer goal " },
  { { "then" }, " go step back edit undo redo " },
  { { "moment", ATTRIBUTES (ATTRIBUTE_TEXT ("data")) }, "", TRUE },
  { { "data", ATTRIBUTES (ATTRIBUTE_TEXT ("name")), "name" }, "", TRUE },
  { { "picture", ATTRIBUTES (ATTRIBUTE_TEXT ("description")) }, "", TRUE },
  { { "run" }, " layer ", .is_read_later = TRUE },
  { { "compare" }, " claim ", .is_read_later = TRUE },
  { { "go" }, "", .is_read_later = TRUE },
  { { "step" }, "", .is_read_later = TRUE },
  { { "back" }, "", .is_read_later = TRUE },
  { { "edit" }, "", .is_read_later = TRUE },
  { { "undo" }, "", .is_read_later = TRUE },
  { { "redo" }, "", .is_read_later = TRUE },
  { { "show" }, "", .is_read_later = TRUE },
  { { "claim", CLAIM_SYNTAX }, "" },
  { { "goal", CLAIM_SYNTAX }, "", TRUE },
  { { "answer", ATTRIBUTES (ATTRIBUTE_TEXT ("name"), ATTRIBUTE_NUMBER ("is"), ATTRIBUTE_TEXT ("of")),
      "name is|name is of" },
    "" },
  { { "title" }, "", TRUE },
  { { "summary" }, "", TRUE },
  { { "layer" }, "", TRUE },
  { { "p" }, "", TRUE },
  { { "math" }, "", TRUE },
  { { "ask" }, "", TRUE },
  { { "task" }, "", TRUE },
};

static const Rule *
rule_for (const char *name)
{
  const Rule *rule = rules;

  while (!g_str_equal (rule->syntax.name, name))
    rule++;
  return rule;
}

static gboolean
check_element (const Element *element, const char *file_name, GError **error)
{
  const Rule *rule = rule_for (element->name);
  g_autoptr (GError) fault = NULL;

  if (!rule->is_read_later && !syntax_check (&rule->syntax, element->attributes, &fault))
    return fail_on_line (error, file_name, element->line, "%s", fault->message);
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
  if (settings_get_number (root->attributes, "version", 0) > DEFAULTS_VERSION)
    return fail_on_line (error, file_name, root->line, _ ("This lesson needs a newer version of Chalknet."));
  return check_element (root, file_name, error);
}
