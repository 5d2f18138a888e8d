/* data/web/homework.js puts the chosen student's <template> on the page. Pictures are those of a Practice that is not
 * begun, and of the Problem only the givens' values are read. */
#include "teach/homework/homework-page.h"

#include "teach/exercise/practice-picture.h"
#include "teach/homework/hand-in.h"
#include "teach/share/web-page.h"

#define LEAST_WIDTH 360.0
#define PICTURE_ZOOM 1.15

/* What number_parse_typed() reads. */
#define NUMBER_PATTERN "\\s*[+\\-−]?(\\d+[.,]?\\d*|[.,]\\d+)([eE][+\\-]?\\d+)?\\s*"

typedef struct
{
  const Assignment *assignment;
  WebPage *page;
  View *view;
  GString *options, *variants;
  GPtrArray *forms; /* the fields of a step, which most variants share */
} PageWriter;

static void
append_formula (GString *html, const Problem *problem, const Term *question)
{
  html_append (html, "<b>%s</b>", question->title);
  if (question->rule != NULL && question->condition == NULL)
    return;
  g_string_append (html, " = ");
  for (const char *rest = question->formula; *rest != '\0';)
    {
      g_autoptr (GString) signs = g_string_new_len (rest, (gssize) strcspn (rest, "{"));
      int term = formula_next_term (&rest);

      g_string_replace (signs, " · ", "\u00a0·\u00a0", 0);
      html_append (html, "%s%s", signs->str, term != NO_TERM ? problem_term (problem, term)->quantity.name.text : "");
      if (term == NO_TERM)
        break;
    }
}

static void
append_option (GString *html, const Term *question, guint chosen)
{
  g_autofree char *value = term_write_answer (question, chosen), *label = term_show_value (question, chosen);

  html_append (html, "<label><input type='%s' name='%s' value='%s'%s>%s</label>",
               question->takes_several ? "checkbox" : "radio", question->id, value, chosen == 0 ? " data-alone" : "",
               label);
}

static void
append_field (GString *html, const Problem *problem, const Term *question)
{
  if (question->n_options == 0)
    {
      append_formula (g_string_append (html, "<label class='answer'><span>"), problem, question);
      /* A phone's keypad for numbers may lack the minus. */
      html_append (html,
                   "</span><input type='text' name='%s' pattern='%s' maxlength='%d' "
                   "enterkeyhint='next'><small>%s</small></label>\n",
                   question->id, NUMBER_PATTERN, MAX_ANSWER_LENGTH, _ ("Type a number, such as −0.25."));
      return;
    }
  html_append (html, "<div class='options' role='group' aria-label='%s'><b>%s</b>", question->title, question->title);
  for (guint i = 0; i < question->n_options; i++)
    append_option (html, question, 1U << i);
  if (question->takes_several)
    append_option (html, question, 0);
  g_string_append (html, "</div>\n");
}

static guint
add_form (PageWriter *self, const Problem *problem, guint step)
{
  g_autoptr (GString) html = g_string_new (NULL);
  const Term *last = NULL;
  guint index;

  for (guint i = 0; i < problem->questions->len; i++)
    {
      const Term *question = problem_question (problem, i);
      gboolean begins_group = last == NULL || g_strcmp0 (last->group, question->group) != 0;

      if (question->step != step)
        continue;
      if (begins_group)
        html_append (g_string_append (html, last != NULL ? "</fieldset>" : ""),
                     "<fieldset class='card'><legend>%s</legend>", question->group);
      if (question->rule != NULL && (begins_group || g_strcmp0 (last->rule, question->rule) != 0))
        html_append (html, "<p class='rule'>%s</p>", question->rule);
      append_field (html, problem, question);
      last = question;
    }
  g_string_append (html, "</fieldset>");
  if (g_ptr_array_find_with_equal_func (self->forms, html->str, g_str_equal, &index))
    return index;
  g_ptr_array_add (self->forms, g_strdup (html->str));
  return self->forms->len - 1;
}

/* A phone shows only a part of a network at a time, so its numbers are listed too. */
static void
append_givens (GString *html, const Problem *problem, const ProblemStep *step)
{
  gboolean carries = FALSE;

  html_append (html, "<p class='givens'><span>%s</span>", problem->constants);
  for (guint i = 0; i < step->placings->len; i++)
    {
      const Placing *placing = &g_array_index (step->placings, Placing, i);
      const Term *term = placing->place.kind != QUANTITY_NONE ? problem_term (problem, placing->term) : NULL;
      g_autofree char *value = term != NULL && term->number < 0 ? term_show_value (term, term->quantity.value) : NULL;

      if (value != NULL)
        html_append (html, " <span>%s = %s</span>", term->quantity.name.text, value);
      carries |= term != NULL && term->number >= 0 && placing->place.kind == QUANTITY_WEIGHT;
    }
  if (carries)
    html_append (html, " <span>%s</span>", _ ("Start from the new weights that you found for the last sample."));
  g_string_append (html, "</p>");
}

static Scene *
draw_step (const View *view, double width, double height, gconstpointer practice)
{
  return practice_picture_build (practice, view, width, height, NULL);
}

static void
append_step (PageWriter *self, Practice *practice, guint index)
{
  const ProblemStep *step = problem_step (practice->problem, index);
  Point least;

  practice_open (practice, practice_find_in_step (practice, index));
  practice_picture_measure (practice, self->view, &least.x, &least.y);

  FigureSize size = { { MAX (least.x * PICTURE_ZOOM, LEAST_WIDTH), least.y * PICTURE_ZOOM } };
  html_append (self->variants,
               "<article><h2>%s</h2><p>%s</p><div class='given'><figure data-picture='%s' style='--least: %.0fpx' "
               "tabindex='0'></figure>",
               step->title, step->task, web_page_add_picture (self->page, self->view, size, draw_step, practice),
               least.x);
  html_append (self->variants, "<p class='pans' hidden>%s</p>", _ ("The picture goes on to the right. →"));
  append_givens (self->variants, practice->problem, step);
  html_append (self->variants, "</div><div data-form='%u'></div></article>\n",
               add_form (self, practice->problem, index));
}

static gboolean
add_student (PageWriter *self, const char *student, GError **error)
{
  g_autoptr (Problem) problem = assignment_get_problem (self->assignment, student, error);
  g_autofree char *file = assignment_name_file (self->assignment, student, HAND_IN_SUFFIX);

  if (problem == NULL)
    return FALSE;

  g_autoptr (Practice) practice = practice_new (problem, TRUE);
  html_append (self->options, "<option value='%s' data-file='%s'>%s</option>\n", student, file, student);
  g_string_append (self->variants, "<template class='variant'>");
  for (guint step = 0; step < problem->steps->len; step++)
    append_step (self, practice, step);
  g_string_append (self->variants, "</template>\n");
  return TRUE;
}

static void
add_section (const PageWriter *self)
{
  g_autoptr (GString) html = g_string_new (NULL);

  html_append (html,
               "<form id='homework' data-assignment='%s' autocomplete='off' autocapitalize='none' spellcheck='false'>\n"
               "<p><label><b>%s</b><select id='student'><option value=''>%s</option>\n",
               self->assignment->id, _ ("Your name or number"), _ ("Choose…"));
  g_string_append (html, self->options->str);
  html_append (html,
               "</select></label></p>\n<p>%s</p>\n<div id='work'></div>\n"
               "<p id='ending' hidden><button id='hand-in' type='button'>%s</button> %s <b id='progress'></b></p>\n"
               "<p id='notice' role='status' data-saved='%s' data-unkept='%s' data-foreign='%s'></p>\n"
               "<p><label>%s <input id='earlier' type='file'></label></p>\n",
               _ ("Give four decimals, and answer every question, also where a weight stays as it was. This browser "
                  "keeps what you type, so you can stop and go on later."),
               _ ("Hand In"), _ ("Answered:"),
               _ ("Your answers are among your downloads. Send that file to your teacher."),
               _ ("This browser cannot keep your answers. Press Hand In before you close the page."),
               _ ("That file is no hand-in for this page."), _ ("Go on from a hand-in that you saved elsewhere:"));
  for (guint i = 0; i < self->forms->len; i++)
    g_string_append_printf (html, "<template class='form'>%s</template>\n", (char *) self->forms->pdata[i]);
  g_string_append (g_string_append (html, self->variants->str), "</form>");
  web_page_add_section (self->page, html->str);
}

gboolean
homework_page_save (const Assignment *assignment, const char *path, Progress *progress, GError **error)
{
  g_autoptr (WebPage) page = web_page_new (assignment->title);
  g_autoptr (View) view = view_new ();
  g_autoptr (GString) options = g_string_new (NULL), variants = g_string_new (NULL);
  g_autoptr (GPtrArray) forms = g_ptr_array_new_with_free_func (g_free);
  PageWriter self = { assignment, page, view, options, variants, forms };
  size_t n_listed = g_strv_length (assignment->students), count = n_listed + assignment->n_numbers;

  for (size_t i = 0; i < count; i++)
    {
      g_autofree char *student =
          i < n_listed ? g_strdup (assignment->students[i]) : g_strdup_printf ("%zu", i - n_listed + 1);

      if (i >= n_listed && assignment_find_student (assignment, student) >= 0)
        continue;
      if (!progress_report (progress, (double) i / count, error) || !add_student (&self, student, error))
        return FALSE;
    }
  web_page_use (page, "homework.css");
  web_page_use (page, "homework.js");
  add_section (&self);
  return web_page_save (page, path, error);
}
