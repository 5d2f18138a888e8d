#include "render/study/study-export.h"

#include "core/sheet-writer.h"
#include "explain/study-words.h"
#include "render/study/study-report.h"

#include <math.h>

static void
write_headings (SheetWriter *sheet, const Study *study, const char *const *names)
{
  for (size_t i = 0; i < study->plan->n_axes; i++)
    sheet_writer_heading (sheet, study->plan->axes[i].name);
  for (; *names != NULL; names++)
    sheet_writer_heading (sheet, *names);
}

static void
write_varied (SheetWriter *sheet, const Study *study, size_t cell)
{
  for (size_t i = 0; i < study->plan->n_axes; i++)
    {
      const char *value = study_plan_value (study->plan, cell, i);
      double number;

      if (number_parse (value, &number))
        sheet_writer_number (sheet, number);
      else
        sheet_writer_text (sheet, value);
    }
}

static void
write_score_headings (SheetWriter *sheet, const char *part, Task task)
{
  FOR_EACH_SCORE_KIND (kind, task)
    {
      g_autofree char *name = g_strdup_printf ("%s_%s", part, kind->key);

      sheet_writer_heading (sheet, name);
    }
}

static void
write_scores (SheetWriter *sheet, const Scores *scores, Task task)
{
  FOR_EACH_SCORE_KIND (kind, task)
    sheet_writer_number (sheet, scores->n_rows > 0 ? SCORE_OF (scores, kind) : NAN);
}

static void
write_runs (SheetWriter *sheet, const StudyResults *results)
{
  const Study *study = results->study;
  Task task = pipeline_task (study->base->dataset->pipeline);

  /* A study can vary the limit on "epochs", so the count has another name. */
  write_headings (sheet, study, (const char *[]){ "seed", "fold", "epochs_run", "stopped_by", NULL });
  write_score_headings (sheet, "train", task);
  write_score_headings (sheet, "test", task);
  sheet_writer_end_row (sheet);
  for (size_t i = 0; i < study->n_runs; i++)
    if (results->runs[i] != NULL)
      {
        write_varied (sheet, study, i / study->n_repeats);
        sheet_writer_number (sheet, (double) study_plan_seed (study->plan, i));
        sheet_writer_number (sheet, study->plan->n_folds > 0 ? (double) study_plan_fold (study->plan, i) : NAN);
        sheet_writer_number (sheet, (double) results->runs[i]->epochs);
        sheet_writer_text (sheet, stop_reason_name (results->runs[i]->stop));
        write_scores (sheet, &results->runs[i]->train, task);
        write_scores (sheet, &results->runs[i]->test, task);
        sheet_writer_end_row (sheet);
      }
}

static void
write_cells (SheetWriter *sheet, const StudyResults *results)
{
  write_headings (sheet, results->study,
                  (const char *[]){ "runs", "converged", "diverged", "epochs_mean", "epochs_sd", NULL });
  for (int i = 0; i < 4; i++)
    {
      g_autofree char *name =
          g_strjoin ("_", i < 2 ? "train" : "test", results->headline->key, i % 2 ? "sd" : "mean", NULL);

      sheet_writer_heading (sheet, name);
    }
  sheet_writer_end_row (sheet);
  for (size_t i = 0; i < results->study->n_cells; i++)
    {
      const StudyCell *cell = &results->cells[i];
      const double numbers[] = { (double) cell->n_ended,    (double) cell->n_converged,
                                 (double) cell->n_diverged, cell->epochs.mean,
                                 cell->epochs.deviation,    cell->train.mean,
                                 cell->train.deviation,     cell->test.mean,
                                 cell->test.deviation };

      write_varied (sheet, results->study, i);
      for (size_t column = 0; column < G_N_ELEMENTS (numbers); column++)
        sheet_writer_number (sheet, numbers[column]);
      sheet_writer_end_row (sheet);
    }
}

static void
write_settings (SheetWriter *sheet, Study *study)
{
  g_autoptr (GPtrArray) rows = study_list_settings (study);

  for (guint i = 0; i < rows->len; i++)
    {
      sheet_writer_heading (sheet, ((char **) rows->pdata[i])[0]);
      sheet_writer_text (sheet, ((char **) rows->pdata[i])[1]);
      sheet_writer_end_row (sheet);
    }
}

static gboolean
save_sheets (const StudyResults *results, const char *path, Progress *progress, GError **error)
{
  g_autoptr (SheetWriter) sheet = sheet_writer_new (path, _ ("Runs"), error);

  if (sheet == NULL)
    return FALSE;
  write_runs (sheet, results);
  if (sheet_writer_next_sheet (sheet, _ ("Results")))
    write_cells (sheet, results);
  if (sheet_writer_next_sheet (sheet, _ ("Settings")))
    write_settings (sheet, results->study);
  return progress_report (progress, 1, error) && sheet_writer_finish (sheet, error);
}

static void
append_latex (GString *out, const char *text)
{
  static const struct
  {
    gunichar character;
    const char *written;
  } specials[] = {
    { '\\', "\\textbackslash{}" },
    { '~', "\\textasciitilde{}" },
    { '^', "\\textasciicircum{}" },
    { '<', "$<$" },
    { '>', "$>$" },
    { '|', "$|$" },
    { '[', "{[}" },
    { '*', "{*}" },
    { '\n', " " },
    { 0xb1, "$\\pm$" },
    { 0xb2, "$^2$" },
    { 0xb7, "$\\cdot$" },
    { 0x2212, "$-$" },
    { 0x2014, "---" },
  };

  for (; *text != '\0'; text = g_utf8_next_char (text))
    {
      size_t i = 0;

      while (i < G_N_ELEMENTS (specials) && specials[i].character != g_utf8_get_char (text))
        i++;
      if (i < G_N_ELEMENTS (specials))
        g_string_append (out, specials[i].written);
      else
        g_string_append_unichar (g_string_append (out, strchr ("#$%&_{}", *text) ? "\\" : ""), g_utf8_get_char (text));
    }
}

static gboolean
save_latex (const StudyResults *results, const char *path, Progress *progress, GError **error)
{
  g_autoptr (GPtrArray) rows = study_make_table (results, 0, G_MAXSIZE);
  g_autoptr (GString) text = g_string_new ("\\begin{table}\n\\centering\n\\caption{");
  g_autofree char *title = study_make_title (results->study), *verdict = study_make_verdict (results);
  g_autofree char *caption = g_strjoin (". ", title, study_explain_table (results), verdict, NULL);

  append_latex (text, caption);
  g_string_append (text, "}\n\\smallskip\n\\begin{tabular}{");
  for (size_t column = 0; column < g_strv_length (rows->pdata[0]); column++)
    g_string_append_c (text, column < results->study->plan->n_axes ? 'l' : 'r');
  g_string_append (text, "}\n\\hline\n");
  for (guint row = 0; row < rows->len; row++)
    {
      for (char **cell = rows->pdata[row]; *cell != NULL; cell++)
        {
          append_latex (text, *cell);
          g_string_append (text, cell[1] != NULL ? " & " : " \\\\\n");
        }
      if (row == 0 || row + 1 == rows->len)
        g_string_append (text, "\\hline\n");
    }
  g_string_append (text, "\\end{tabular}\n\\end{table}\n");
  return file_replace (path, text->str, (gssize) text->len, error);
}

typedef gboolean (*StudySaver) (const StudyResults *results, const char *path, Progress *progress, GError **error);

static StudySaver
find_saver (const char *path, GError **error)
{
  static const struct
  {
    const char *suffix;
    StudySaver save;
  } formats[] = {
    { ".csv", save_sheets },
    { ".xlsx", save_sheets },
    { ".tex", save_latex },
    { ".pdf", study_report_save_pdf },
    { ".html", study_report_save_html },
  };
  const char *suffix = strrchr (path, '.') ?: "";

  for (size_t i = 0; i < G_N_ELEMENTS (formats); i++)
    if (g_ascii_strcasecmp (suffix, formats[i].suffix) == 0)
      return formats[i].save;
  fail (error, CHALKNET_ERROR_USAGE, _ ("The name of a study’s file must end in .csv, .xlsx, .tex, .pdf or .html."));
  return NULL;
}

gboolean
study_check_export (const char *path, GError **error)
{
  return find_saver (path, error) != NULL;
}

gboolean
study_export (const StudyResults *results, const char *path, Progress *progress, GError **error)
{
  StudySaver save = find_saver (path, error);

  return save != NULL && save (results, path, progress, error);
}
