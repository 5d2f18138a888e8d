#include "teach/homework/key.h"

static GString *
print_json (const Problem *problem, size_t variant)
{
  g_autoptr (cJSON) json = cJSON_CreateObject ();

  json_add_number (json, "variant", (double) variant + 1);

  cJSON *list = json_add (json, "questions", cJSON_CreateArray ());
  for (guint i = 0; i < problem->questions->len; i++)
    {
      const Term *question = problem_question (problem, i);
      g_autofree char *answer = term_write_answer (question, question->quantity.value);
      cJSON *item = json_add (list, NULL, cJSON_CreateObject ());

      json_add_text (item, "id", question->id);
      json_add (item, "answer", question->n_options > 0 ? cJSON_CreateString (answer) : cJSON_CreateRaw (answer));
    }
  return json_print (json);
}

static GString *
print_lines (const Problem *problem)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < problem->questions->len; i++)
    {
      const Term *question = problem_question (problem, i);
      g_autofree char *answer = term_show_value (question, question->quantity.value);

      if (i == 0 || problem_question (problem, i - 1)->step != question->step)
        g_string_append_printf (text, "%s\n", problem_step (problem, question->step)->title);
      g_string_append_printf (text, "  %s: %s\n", question->title, answer);
    }
  return text;
}

GString *
key_print (const Assignment *assignment, const char *student, gboolean as_json, GError **error)
{
  g_autoptr (Problem) problem = assignment_get_problem (assignment, student, error);

  if (problem == NULL)
    return NULL;
  return as_json ? print_json (problem, assignment_find_variant (assignment, student)) : print_lines (problem);
}
