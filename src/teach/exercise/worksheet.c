#include "teach/exercise/worksheet.h"

#include "core/files.h"
#include "experiment/experiment.h"
#include "explain/explainer.h"
#include "explain/symbols.h"
#include "render/panels/picture.h"
#include "teach/exercise/paper.h"

#define DATA_WIDTH 185.0
#define COLUMN_GAP 12.0
#define FIGURE_WIDTH (PAPER_TEXT_WIDTH - DATA_WIDTH - COLUMN_GAP)
#define FIGURE_HEIGHT 195.0
#define CODE_WIDTH 240.0

/* The network is laid out as for a window this many times as large. */
#define FIGURE_ZOOM 1.7

char *
worksheet_key_path (const char *path)
{
  size_t length = strlen (path);
  gboolean has_suffix = length >= 4 && g_ascii_strcasecmp (path + length - 4, ".pdf") == 0;

  return g_strdup_printf ("%.*s-key.pdf", (int) (has_suffix ? length - 4 : length), path);
}

static void
add_title (Paper *paper, const ExerciseOrder *order, const Exercise *exercise, gboolean is_key)
{
  const char *algorithm = _ (order->algorithm->learner->label);
  g_autofree char *title = g_strdup_printf (is_key ? _ ("Answer key: %s") : _ ("Worksheet: %s"), algorithm);
  g_autofree char *variant = g_strdup_printf (_ ("Variant %zu, seed %s"), exercise->variant,
                                              number_exact (settings_get_number (order->options, "seed", 1)).text);
  g_autofree char *line =
      is_key ? g_strdup (variant)
             : g_strdup_printf ("%s        %s %s", variant, _ ("Name:"), "______________________________");

  paper_add_text (paper, TYPE_TITLE, title);
  paper_add_text (paper, TYPE_BODY, line);
}

static void
add_network (Paper *paper, const Snapshot *snapshot)
{
  g_autoptr (View) view = view_new ();
  Picture picture = { PANEL_NETWORK, (int) (FIGURE_WIDTH * FIGURE_ZOOM), (int) (FIGURE_HEIGHT * FIGURE_ZOOM), view };
  cairo_t *cr = paper_add_figure (paper, FIGURE_HEIGHT);

  cairo_scale (cr, 1 / FIGURE_ZOOM, 1 / FIGURE_ZOOM);
  cairo_rectangle (cr, 0, 0, picture.width, picture.height);
  cairo_clip (cr);
  picture_draw (&picture, snapshot, cr, NULL);
  cairo_destroy (cr);
}

static void
add_data (Paper *paper, const Exercise *exercise)
{
  const Rows *rows = &exercise->rows;
  g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (cells, g_strdup ("#"));
  for (size_t input = 0; input < rows->n_inputs; input++)
    g_ptr_array_add (cells, g_strdup (symbol_indexed ("x", input + 1).text));
  g_ptr_array_add (cells, g_strdup (rows->labels[0] != NULL ? _ ("Class") : "t"));
  for (size_t row = 0; row < rows->n_rows; row++)
    {
      g_ptr_array_add (cells, g_strdup_printf ("%zu", row + 1));
      for (size_t input = 0; input < rows->n_inputs; input++)
        g_ptr_array_add (cells, g_strdup (number_rounded (rows->inputs[row][input], 6).text));
      g_ptr_array_add (cells, g_strdup (rows->labels[row] != NULL ? rows->labels[row]
                                                                  : number_rounded (rows->targets[row], 6).text));
    }
  paper_add_table (paper, &(PaperTable){ cells, rows->n_inputs + 2, 1 });
}

static void
add_origin (Paper *paper, const Rows *rows, const Dataset *dataset)
{
  g_autoptr (GString) names = g_string_new (NULL);
  g_autofree char *text = NULL;

  for (size_t input = 0; input < rows->n_inputs; input++)
    g_string_append_printf (names, "%s: %s; ", symbol_indexed ("x", input + 1).text, rows->names[input]);
  g_string_append_printf (names, "t: %s", rows->target_name);
  /* Translators: a data set's name, then a list of its columns. */
  text = g_strdup_printf (rows->is_rescaled ? _ ("From %s, rescaled and rounded. %s") : _ ("From %s. %s"),
                          dataset->table->name, names->str);
  paper_add_text (paper, TYPE_SMALL, text);
}

/* The network, with the data beside it. */
static void
add_picture (Paper *paper, const ExerciseOrder *order, const Exercise *exercise, const Snapshot *snapshot)
{
  double top = paper_get_y (paper), bottom;

  paper_set_column (paper, 0, FIGURE_WIDTH, top);
  add_network (paper, snapshot);
  bottom = paper_get_y (paper);
  paper_set_column (paper, FIGURE_WIDTH + COLUMN_GAP, DATA_WIDTH, top);
  add_data (paper, exercise);
  if (order->dataset != NULL)
    add_origin (paper, &exercise->rows, order->dataset);
  paper_set_column (paper, 0, PAPER_TEXT_WIDTH, MAX (bottom, paper_get_y (paper)));
}

/* The settings that a student needs, by their letters. */
static void
append_constants (GString *text, const Setup *setup)
{
  static const char *const letters[][2] = {
    { "rate", "α" }, { "theta", "θ" }, { "momentum", "μ" }, { "epsilon", "ε" }, { "decay-rate", "λ" }
  };

  for (size_t i = 0; i < G_N_ELEMENTS (letters); i++)
    {
      double value = settings_get_number (setup->settings, letters[i][0], 0);
      const Parameter *parameter = parameter_find (setup->type->parameters, letters[i][0]);

      /* A momentum of 0 is in no formula, but a threshold of 0 is. */
      if (parameter != NULL && settings_make_relevant (setup->settings, parameter)
          && (value != 0 || g_str_equal (parameter->name, "theta")))
        g_string_append_printf (text, "%s%s = %s", text->len > 0 ? ";  " : "", letters[i][1],
                                number_rounded (value, 6).text);
    }
}

static void
add_givens (Paper *paper, const Exercise *exercise)
{
  const Network *network = network_with_layers (exercise->question->now->network);
  g_autoptr (GString) text = g_string_new (NULL);

  append_constants (text, exercise->question->setup);
  for (size_t layer = 0; network != NULL && layer < network->n_layers; layer++)
    for (size_t unit = 0; unit < network->layers[layer].n_units; unit++)
      {
        g_autofree char *weights = symbols_list_weights (network, (int) layer, unit);

        g_string_append_printf (text, "\n%s:  %s", symbol_for_unit (network, (int) layer, unit).text, weights);
      }
  if (exercise->recipe->describe_givens != NULL)
    exercise->recipe->describe_givens (text, exercise->answer);
  if (text->len == 0)
    return;
  paper_add_text (paper, TYPE_HEADING, _ ("Given"));
  paper_add_text (paper, TYPE_BODY, g_strchug (text->str));
}

/* Returns whether @neuron has any equation at this step. */
static gboolean
append_equations (GString *text, const Snapshot *step, Selection neuron)
{
  g_autoptr (Explanation) explanation = explanation_new (step, neuron);
  gboolean has_any = FALSE;

  for (guint i = 0; i < explanation->formula->lines->len; i++)
    {
      const FormulaLine *line = &g_array_index (explanation->formula->lines, FormulaLine, i);
      g_autofree char *start = line->name != NULL ? g_strdup_printf ("\n%s = ", line->name) : NULL;

      if (start == NULL || line->symbols == NULL)
        continue;
      has_any = TRUE;
      if (strstr (text->str, start) == NULL)
        g_string_append_printf (text, "%s%s", start, line->symbols);
    }
  return has_any;
}

/* The window's formulas without their numbers: for each phase and layer, those of the first neuron that has any. */
static void
append_formulas (GString *text, const Exercise *exercise)
{
  g_autoptr (Experiment) replay = experiment_new_like (exercise->answer, HISTORY_NONE);
  const Network *network = network_with_layers (exercise->answer->now->network);
  g_autofree gboolean *is_told = g_new0 (gboolean, exercise->answer->setup->type->n_phases * network->n_layers);

  while (experiment_cursor (replay)->position < snapshot_cursor (exercise->answer)->position)
    {
      experiment_step (replay, GRAIN_PHASE, NULL);

      g_autoptr (Snapshot) step = experiment_snapshot (replay, SNAPSHOT_BEFORE, NULL);
      gboolean *told = is_told + snapshot_cursor (step)->phase * network->n_layers;

      for (int layer = 0; layer < (int) network->n_layers; layer++)
        for (int unit = 0; unit < (int) network->layers[layer].n_units && !told[layer]; unit++)
          told[layer] = append_equations (text, step, (Selection){ SELECTED_EDGE, layer, unit, 0 });
    }
}

/* Where options have changed the recipe's rule, the window's pseudocode and formulas stand in for it. */
static void
add_changed_rule (Paper *paper, const Exercise *exercise)
{
  g_autoptr (Explanation) explanation = explanation_new (exercise->question, (Selection){ 0 });
  g_autoptr (GString) code = g_string_new (NULL), formulas = g_string_new (NULL);
  double top = paper_get_y (paper), bottom;

  for (guint i = 0; i < explanation->code->len; i++)
    {
      const CodeLine *line = &g_array_index (explanation->code, CodeLine, i);

      g_string_append_printf (code, "%*s%s\n", 4 * line->indent, "", line->text);
    }
  g_string_append (code, _ ("The formulas hold likewise for the other neurons and weights."));
  append_formulas (formulas, exercise);

  paper_set_column (paper, 0, CODE_WIDTH, top);
  paper_add_text (paper, TYPE_BODY, code->str);
  bottom = paper_get_y (paper);
  paper_set_column (paper, CODE_WIDTH + COLUMN_GAP, PAPER_TEXT_WIDTH - CODE_WIDTH - COLUMN_GAP, top);
  paper_add_text (paper, TYPE_BODY, g_strchug (formulas->str));
  paper_set_column (paper, 0, PAPER_TEXT_WIDTH, MAX (bottom, paper_get_y (paper)));
}

static void
add_trace (Paper *paper, const Trace *trace, gboolean is_key)
{
  g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func (g_free);
  const GArray *header = trace->header->cells;
  g_autofree gboolean *is_blank = g_new (gboolean, header->len);
  g_autofree guint *groups = g_new (guint, header->len);
  PaperTable table = { cells, header->len, 0, TRUE, is_blank, groups };

  for (guint i = 0; i < header->len; i++)
    {
      const TraceCell *column = &g_array_index (header, TraceCell, i);

      g_ptr_array_add (cells, g_strdup (column->heading));
      is_blank[i] = !is_key && column->role == TRACE_WORKED;
      groups[i] = column->group;
    }
  while (table.n_repeated + 1 < header->len && g_array_index (header, TraceCell, table.n_repeated).role == TRACE_PLACE)
    table.n_repeated++;
  for (guint row = 0; row < trace->rows->len; row++)
    for (guint i = 0; i < header->len; i++)
      {
        const TraceCell *cell = &g_array_index (((const TraceRow *) trace->rows->pdata[row])->cells, TraceCell, i);

        g_ptr_array_add (cells, trace_cell_to_text (cell));
      }
  paper_add_text (paper, TYPE_HEADING, _ ("Trace table"));
  paper_add_table (paper, &table);
}

static void
add_question (Paper *paper, const ExerciseOrder *order, const Exercise *exercise)
{
  add_title (paper, order, exercise, FALSE);
  paper_add_text (paper, TYPE_BODY, _ (exercise->recipe->task));
  add_picture (paper, order, exercise, exercise->question);
  paper_add_text (paper, TYPE_HEADING, _ ("Rule"));
  if (exercise->follows_rule)
    paper_add_text (paper, TYPE_BODY, _ (exercise->recipe->rule));
  else
    add_changed_rule (paper, exercise);
  add_givens (paper, exercise);
  add_trace (paper, exercise->trace, FALSE);
}

static void
add_answer (Paper *paper, const ExerciseOrder *order, const Exercise *exercise)
{
  const Recipe *recipe = exercise->recipe;
  g_autofree char *answer = recipe->describe_answer != NULL ? recipe->describe_answer (exercise->answer) : NULL;

  add_title (paper, order, exercise, TRUE);
  paper_add_text (paper, TYPE_BODY,
                  _ ("The picture shows the network at the end. The table is worked in full precision, so a student’s "
                     "last decimals may differ."));
  add_picture (paper, order, exercise, exercise->answer);
  add_givens (paper, exercise);
  add_trace (paper, exercise->trace, TRUE);
  if (answer != NULL)
    paper_add_text (paper, TYPE_BODY, answer);
}

static gboolean
save_paper (Paper *paper, const char *path, GError **error)
{
  g_autoptr (GBytes) pdf = paper_finish (paper);

  return file_replace (path, g_bytes_get_data (pdf, NULL), (gssize) g_bytes_get_size (pdf), error);
}

gboolean
worksheet_save (const ExerciseOrder *order, const char *path, const char *key_path, char **remark, Progress *progress,
                GError **error)
{
  if (file_is_same (path, key_path))
    return fail (error, CHALKNET_ERROR_USAGE, _ ("The worksheet and its answer key need different files."));
  if (!file_check_writable (path, error) || !file_check_writable (key_path, error))
    return FALSE;

  g_autoptr (GPtrArray) exercises = exercises_make (order, remark, progress, error);
  g_autoptr (Paper) sheet = paper_new (_ (order->algorithm->learner->label));
  g_autoptr (Paper) key = paper_new (_ (order->algorithm->learner->label));

  if (exercises == NULL)
    return FALSE;
  for (guint i = 0; i < exercises->len; i++)
    {
      if (!progress_report (progress, (double) i / exercises->len, error))
        return FALSE;
      add_question (sheet, order, exercises->pdata[i]);
      add_answer (key, order, exercises->pdata[i]);
      paper_turn_page (sheet);
      paper_turn_page (key);
    }
  return save_paper (key, key_path, error) && save_paper (sheet, path, error);
}
